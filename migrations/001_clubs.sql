-- "EVEN" in ASCII. Other programs number their versions too, so the version alone does not mark the file as ours.
PRAGMA application_id = 0x4556454E;

-- Everything is keyed by club. A server has one club (channel 0), and a channel may have its own.
CREATE TABLE clubs (
    id              INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, so old buttons cannot reach a new club
    server          INTEGER NOT NULL,
    channel         INTEGER NOT NULL DEFAULT 0,
    settings        TEXT NOT NULL DEFAULT '{}',
    night           TEXT,
    revision        INTEGER NOT NULL DEFAULT 0,  -- rises with every change, so other processes notice it
    roster_revision INTEGER NOT NULL DEFAULT 0,
    last_player     INTEGER NOT NULL DEFAULT 0,
    weekly_posted   INTEGER NOT NULL DEFAULT 0,  -- the last weekly slot posted, in Unix seconds like all times
    weekly_tried    INTEGER NOT NULL DEFAULT 0,  -- the last slot whose post may have gone out
    UNIQUE (server, channel)
);

CREATE TABLE players (
    club    INTEGER NOT NULL REFERENCES clubs ON DELETE CASCADE,
    id      INTEGER NOT NULL,
    name    TEXT NOT NULL,
    aliases TEXT NOT NULL,  -- a JSON list
    member  INTEGER,        -- the Discord account
    status  TEXT NOT NULL CHECK (status IN ('regular', 'guest', 'retired', 'forgotten')),
    level   REAL NOT NULL,  -- the starting level as a share of a game, so it follows the game length
    tag     TEXT,
    added   INTEGER NOT NULL,  -- known even without a game that counts
    PRIMARY KEY (club, id),
    UNIQUE (club, member)
) WITHOUT ROWID;

CREATE TABLE games (
    club     INTEGER NOT NULL REFERENCES clubs ON DELETE CASCADE,
    number   INTEGER NOT NULL,  -- rows are never deleted, so numbers are never reused
    status   TEXT NOT NULL CHECK (status IN ('counts', 'waits', 'undone')),
    day      INTEGER NOT NULL,  -- a date ordinal; an undated game borrows one to keep its place
    dated    INTEGER NOT NULL,
    a1       INTEGER NOT NULL,
    a2       INTEGER,
    b1       INTEGER NOT NULL,
    b2       INTEGER,
    score_a  INTEGER NOT NULL,
    score_b  INTEGER NOT NULL,
    target   INTEGER NOT NULL,
    setting  INTEGER NOT NULL,
    cap      INTEGER,
    start_a  INTEGER NOT NULL,
    start_b  INTEGER NOT NULL,
    timed    INTEGER NOT NULL,
    revision INTEGER NOT NULL,  -- the club's revision when the row last changed
    report   INTEGER NOT NULL,
    PRIMARY KEY (club, number),
    FOREIGN KEY (club, report) REFERENCES reports,
    FOREIGN KEY (club, a1) REFERENCES players,
    FOREIGN KEY (club, a2) REFERENCES players,
    FOREIGN KEY (club, b1) REFERENCES players,
    FOREIGN KEY (club, b2) REFERENCES players
) WITHOUT ROWID;
CREATE INDEX games_by_revision ON games (club, revision);
CREATE INDEX games_by_report ON games (club, report);

-- One message, slash command or imported file.
CREATE TABLE reports (
    club        INTEGER NOT NULL REFERENCES clubs ON DELETE CASCADE,
    id          INTEGER NOT NULL,
    at          INTEGER NOT NULL,
    channel     INTEGER,
    member      INTEGER,
    member_name TEXT,
    imported    INTEGER NOT NULL,
    PRIMARY KEY (club, id)
) WITHOUT ROWID;
CREATE INDEX reports_by_time ON reports (club, at);

-- Nothing is overwritten: each correction keeps the game as it was before.
CREATE TABLE changes (
    id          INTEGER PRIMARY KEY,
    club        INTEGER NOT NULL,
    number      INTEGER NOT NULL,
    action      TEXT NOT NULL CHECK (action IN ('edit', 'retype', 'undo', 'restore', 'confirm')),
    at          INTEGER NOT NULL,
    member      INTEGER,
    member_name TEXT,
    day         INTEGER NOT NULL,
    dated       INTEGER NOT NULL,
    a1          INTEGER NOT NULL,
    a2          INTEGER,
    b1          INTEGER NOT NULL,
    b2          INTEGER,
    score_a     INTEGER NOT NULL,
    score_b     INTEGER NOT NULL,
    target      INTEGER NOT NULL,
    setting     INTEGER NOT NULL,
    cap         INTEGER,
    start_a     INTEGER NOT NULL,
    start_b     INTEGER NOT NULL,
    timed       INTEGER NOT NULL,
    FOREIGN KEY (club, number) REFERENCES games ON DELETE CASCADE
);
CREATE INDEX changes_by_game ON changes (club, number);

-- A command that waits for its sender's answer. Stored, so that its buttons outlive a restart.
CREATE TABLE questions (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    club    INTEGER NOT NULL REFERENCES clubs ON DELETE CASCADE,
    source  INTEGER NOT NULL,
    at      INTEGER NOT NULL,
    waiting TEXT NOT NULL,
    file    BLOB
);

-- Discord may deliver an event twice. Whatever changed something leaves a receipt.
CREATE TABLE receipts (
    key TEXT PRIMARY KEY,
    at  INTEGER NOT NULL
) WITHOUT ROWID;

-- Where the bot is used, and up to when it has heard everything typed there.
CREATE TABLE channels (
    id     INTEGER PRIMARY KEY,
    server INTEGER NOT NULL,
    heard  INTEGER NOT NULL
);
