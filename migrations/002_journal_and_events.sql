-- One journal for every change, and tables for seasons and events.
-- Times are microseconds since 1970, unless a column says otherwise.

ALTER TABLE clubs RENAME TO old_clubs;
ALTER TABLE players RENAME TO old_players;
ALTER TABLE games RENAME TO old_games;
ALTER TABLE changes RENAME TO old_changes;
DROP TABLE questions;

CREATE TABLE clubs (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    server   INTEGER NOT NULL,
    channel  INTEGER NOT NULL DEFAULT 0,  -- 0 for the server's own club
    revision INTEGER NOT NULL DEFAULT 0,  -- its latest change, so that other processes notice it
    UNIQUE (server, channel)
);

-- One thing that somebody did to the record, and the unit of undo.
CREATE TABLE changes (
    club        INTEGER NOT NULL REFERENCES clubs ON DELETE CASCADE,
    id          INTEGER NOT NULL,  -- when it was stored, so that not even a restored backup uses it again
    kind        TEXT NOT NULL,
    at          INTEGER NOT NULL,  -- when it was asked for
    member      INTEGER,
    member_name TEXT,
    channel     INTEGER,
    source      INTEGER,           -- the message or interaction
    about       INTEGER,           -- the change that this one undoes, redoes or follows from
    event       INTEGER,
    undone      INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (club, id)
) WITHOUT ROWID;
CREATE INDEX changes_by_source ON changes (source);
CREATE INDEX changes_by_member ON changes (club, member);

-- Every cell that a change set. The tables below never lose a row: to add one is to set its `live`.
CREATE TABLE steps (
    club   INTEGER NOT NULL REFERENCES clubs ON DELETE CASCADE,
    change INTEGER NOT NULL,
    tbl    TEXT NOT NULL,
    field  TEXT NOT NULL,
    id     NOT NULL,
    before,
    after,
    PRIMARY KEY (club, change, tbl, field, id)
) WITHOUT ROWID;

CREATE TABLE settings (
    club  INTEGER NOT NULL REFERENCES clubs ON DELETE CASCADE,
    id    TEXT NOT NULL,
    value TEXT,  -- JSON; NULL is the default
    PRIMARY KEY (club, id)
) WITHOUT ROWID;

-- A player is in the club while they are `added` or have a game, so they need no `live`.
CREATE TABLE players (
    club    INTEGER NOT NULL REFERENCES clubs ON DELETE CASCADE,
    id      INTEGER NOT NULL,
    name    TEXT NOT NULL,
    aliases TEXT NOT NULL,     -- a JSON list
    member  INTEGER,           -- the Discord account
    claimed INTEGER NOT NULL,  -- the change in which a member claimed them; 0 if an organiser linked them
    status  TEXT NOT NULL CHECK (status IN ('regular', 'guest', 'retired', 'forgotten')),
    level   REAL NOT NULL,     -- the starting level as a share of a game, so it follows the game length
    tags    TEXT NOT NULL,     -- a JSON list
    added   INTEGER NOT NULL,
    merged  INTEGER,           -- the player who has their games. No other row changes in a merge
    quiet   INTEGER NOT NULL,  -- wants no mention when they are on court
    PRIMARY KEY (club, id)
) WITHOUT ROWID;

CREATE TABLE games (
    club    INTEGER NOT NULL REFERENCES clubs ON DELETE CASCADE,
    id      INTEGER NOT NULL,  -- the game's number
    live    INTEGER NOT NULL,
    waits   INTEGER NOT NULL,  -- for an opponent's confirmation
    change  INTEGER NOT NULL,  -- the report or import that brought it
    line    INTEGER,           -- its place in that message; NULL once it was edited out
    fixture INTEGER,
    day     INTEGER NOT NULL,  -- a date ordinal; an undated game borrows one to keep its place
    dated   INTEGER NOT NULL,
    a1      INTEGER NOT NULL,
    a2      INTEGER,
    b1      INTEGER NOT NULL,
    b2      INTEGER,
    score_a INTEGER NOT NULL,
    score_b INTEGER NOT NULL,
    target  INTEGER NOT NULL,
    setting INTEGER NOT NULL,
    cap     INTEGER,
    start_a INTEGER NOT NULL,
    start_b INTEGER NOT NULL,
    ending  TEXT NOT NULL,
    PRIMARY KEY (club, id)
) WITHOUT ROWID;
CREATE INDEX games_by_change ON games (club, change);

CREATE TABLE seasons (
    club   INTEGER NOT NULL REFERENCES clubs ON DELETE CASCADE,
    id     INTEGER NOT NULL,
    live   INTEGER NOT NULL,
    name   TEXT NOT NULL,
    day    TEXT NOT NULL,
    number INTEGER NOT NULL,  -- the first game of that day that belongs to it
    PRIMARY KEY (club, id)
) WITHOUT ROWID;

-- A club night or a competition.
CREATE TABLE events (
    club      INTEGER NOT NULL REFERENCES clubs ON DELETE CASCADE,
    id        INTEGER NOT NULL,
    live      INTEGER NOT NULL,
    kind      TEXT NOT NULL,
    name      TEXT NOT NULL,
    host      INTEGER,           -- the account that runs it
    channel   INTEGER NOT NULL,
    starts    INTEGER,           -- when a night is planned for, or a competition was founded
    places    INTEGER,
    opened    INTEGER,           -- of a competition, when it was drawn
    closing   INTEGER NOT NULL,  -- nothing more is drawn
    ended     INTEGER,           -- of a competition, when it was cancelled. Whether it is over is derived
    courts    INTEGER NOT NULL,
    rounds    INTEGER NOT NULL,
    handicaps INTEGER NOT NULL,
    singles   INTEGER NOT NULL,
    style     TEXT NOT NULL,
    target    INTEGER,           -- of its games, unless they are the club's usual ones
    -- The rest is for competitions. NULL leaves a choice to the draw.
    best_of   INTEGER NOT NULL DEFAULT 1,
    final_of  INTEGER,
    tag       TEXT,              -- that every entrant needs
    size      INTEGER,           -- of a group or a box
    advance   INTEGER,           -- from each group
    games     INTEGER,           -- each, in an americano
    weeks     INTEGER,
    period    INTEGER NOT NULL DEFAULT 1,  -- each period of boxes is an event, and all share their `starts`
    due       INTEGER,           -- when that period ends
    PRIMARY KEY (club, id)
) WITHOUT ROWID;

CREATE TABLE entries (
    club    INTEGER NOT NULL REFERENCES clubs ON DELETE CASCADE,
    id      INTEGER NOT NULL,
    live    INTEGER NOT NULL,
    event   INTEGER NOT NULL,
    player  INTEGER NOT NULL,
    partner INTEGER,
    status  TEXT NOT NULL,
    since   INTEGER NOT NULL,  -- of their place in the sign-up or the queue
    gone    INTEGER,           -- when they last checked out
    credit  INTEGER NOT NULL,  -- turns that a latecomer is treated as having had
    own     INTEGER NOT NULL,  -- they came with their own account, so they may be mentioned
    seed    INTEGER,           -- their place in a competition's draw, which partners share
    points  REAL NOT NULL DEFAULT 0,  -- at that draw, as a share of a game
    PRIMARY KEY (club, id)
) WITHOUT ROWID;
CREATE INDEX entries_by_event ON entries (club, event);

-- A line-up that is to be played. Whether it is finished follows from the games that refer to it.
CREATE TABLE fixtures (
    club       INTEGER NOT NULL REFERENCES clubs ON DELETE CASCADE,
    id         INTEGER NOT NULL,
    live       INTEGER NOT NULL,
    event      INTEGER,           -- NULL for a head start that was only offered
    a          TEXT NOT NULL,     -- JSON, like `b` and `format`. In a competition, empty until it goes on court
    b          TEXT NOT NULL,
    format     TEXT NOT NULL,
    start_a    INTEGER NOT NULL,
    start_b    INTEGER NOT NULL,
    best_of    INTEGER NOT NULL,
    court      INTEGER,
    drawn      INTEGER,           -- when it went on court
    closed     INTEGER,           -- when it ended with no result
    called_off INTEGER,
    -- The rest is for competitions.
    seeds      TEXT NOT NULL DEFAULT '[]',  -- JSON. Empty where they follow from the bracket
    pool       INTEGER,           -- its group or box
    node       INTEGER,           -- its place in the bracket
    put_off    INTEGER,
    PRIMARY KEY (club, id)
) WITHOUT ROWID;
CREATE INDEX fixtures_by_event ON fixtures (club, event);

CREATE TABLE wishes (
    club  INTEGER NOT NULL REFERENCES clubs ON DELETE CASCADE,
    id    INTEGER NOT NULL,
    live  INTEGER NOT NULL,
    event INTEGER NOT NULL,
    bond  TEXT NOT NULL,
    one   INTEGER NOT NULL,
    other INTEGER NOT NULL,
    PRIMARY KEY (club, id)
) WITHOUT ROWID;

-- The rest is not part of the record, and has no undo.

-- Actions that wait behind buttons: a question's answers, or one that is too long for a button's id.
CREATE TABLE prompts (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,  -- when it was stored
    club    INTEGER NOT NULL REFERENCES clubs ON DELETE CASCADE,
    source  INTEGER,
    member  INTEGER,              -- whose answer is awaited
    waiting TEXT NOT NULL
);
CREATE INDEX prompts_by_source ON prompts (source);

-- Files between an import's preview and its answer.
CREATE TABLE uploads (
    id   INTEGER PRIMARY KEY AUTOINCREMENT,  -- when it was stored
    club INTEGER NOT NULL REFERENCES clubs ON DELETE CASCADE,
    data BLOB NOT NULL
);

-- What the bot posts unasked: exactly once, and where it can find it again.
CREATE TABLE posts (
    club    INTEGER NOT NULL REFERENCES clubs ON DELETE CASCADE,
    kind    TEXT NOT NULL,
    slot    INTEGER NOT NULL,  -- the time that it is due, or its event
    sent    INTEGER NOT NULL,  -- 0 while it may or may not have gone out
    channel INTEGER,
    message INTEGER,
    told    INTEGER NOT NULL DEFAULT 0,  -- the latest change that people have been mentioned for
    PRIMARY KEY (club, kind, slot)
) WITHOUT ROWID;

INSERT INTO clubs (id, server, channel) SELECT id, server, channel FROM old_clubs;
DELETE FROM sqlite_sequence WHERE name = 'clubs';
INSERT INTO sqlite_sequence SELECT 'clubs', seq FROM sqlite_sequence WHERE name = 'old_clubs';

INSERT INTO settings
SELECT c.id, s.key,
       CASE s.type WHEN 'object' THEN s.value WHEN 'true' THEN 'true' WHEN 'false' THEN 'false' ELSE json_quote(s.value) END
FROM old_clubs c, json_each(c.settings) s WHERE s.key != 'seasons';

INSERT INTO seasons
SELECT c.id, s.key + 1, 1, json_extract(s.value, '$.name'), json_extract(s.value, '$.day'), json_extract(s.value, '$.number')
FROM old_clubs c, json_each(c.settings, '$.seasons') s;

INSERT INTO players
SELECT club, id, name, aliases, member, 0, status, round(level, 12), iif(tag IS NULL, '[]', json_array(tag)), added, NULL, 0
FROM old_players;

INSERT INTO posts (club, kind, slot, sent)
SELECT id, 'weekly', weekly_posted * 1000000, 1 FROM old_clubs WHERE weekly_posted
UNION ALL SELECT id, 'weekly', weekly_tried * 1000000, 0 FROM old_clubs WHERE weekly_tried > weekly_posted;

-- Reports and corrections become changes. Neighbouring rows of one undo, restore or confirmation are one change.
CREATE TEMP TABLE corrections AS
SELECT *, sum(opens) OVER (PARTITION BY club ORDER BY id) AS batch FROM (
    SELECT *, action IN ('edit', 'retype') OR (action, at, member) IS NOT
              (lag(action) OVER run, lag(at) OVER run, lag(member) OVER run) AS opens
    FROM old_changes WINDOW run AS (PARTITION BY club ORDER BY id)
);
CREATE INDEX temp.corrections_by_game ON corrections (club, number, id);

CREATE TEMP TABLE moved AS
SELECT *, at * 1000000 + row_number() OVER (PARTITION BY club, at ORDER BY corrects, old) AS change FROM (
    SELECT club, 0 AS corrects, id AS old, iif(imported, 'import', 'report') AS kind, at, member, member_name, channel,
           iif(id > 0, id, NULL) AS source
    FROM reports
    UNION ALL
    SELECT c.club, 1, batch, replace(action, 'undo', 'withdraw'), c.at, c.member, c.member_name, NULL,
           iif(action = 'retype', g.report, NULL)
    FROM corrections c JOIN old_games g USING (club, number) WHERE opens
);
CREATE INDEX temp.moved_by_old ON moved (club, corrects, old);

INSERT INTO changes (club, id, kind, at, member, member_name, channel, source)
SELECT club, change, kind, at * 1000000, member, member_name, channel, source FROM moved;
UPDATE clubs SET revision = (SELECT ifnull(max(id), 0) FROM changes WHERE club = clubs.id);

INSERT INTO games
SELECT g.club, number, status != 'undone', status = 'waits', change,
       row_number() OVER (PARTITION BY g.club, report ORDER BY number) - 1, NULL,
       day, dated, a1, a2, b1, b2, score_a, score_b, target, setting, cap, start_a, start_b, iif(timed, 'timed', 'finished')
FROM old_games g CROSS JOIN moved m ON m.club = g.club AND corrects = 0 AND old = report;

INSERT INTO steps SELECT club, change, 'games', 'live', id, 0, 1 FROM games;

INSERT OR IGNORE INTO steps
SELECT c.club, change, 'games', iif(action = 'confirm', 'waits', 'live'), number, action != 'restore', action = 'restore'
FROM corrections c CROSS JOIN moved m ON m.club = c.club AND corrects = 1 AND old = batch
WHERE action IN ('undo', 'restore', 'confirm');

-- An old edit holds the game as it was before. What it became is in the next row, or in the game itself.
CREATE TEMP TABLE versions AS
SELECT club, number, id, action, batch,
       json_object('day', day, 'dated', dated, 'a1', a1, 'a2', a2, 'b1', b1, 'b2', b2, 'score_a', score_a,
                   'score_b', score_b, 'target', target, 'setting', setting, 'cap', cap, 'start_a', start_a,
                   'start_b', start_b, 'ending', iif(timed, 'timed', 'finished')) AS cells
FROM (
    SELECT club, number, id, action, batch, day, dated, a1, a2, b1, b2,
           score_a, score_b, target, setting, cap, start_a, start_b, timed
    FROM corrections WHERE action IN ('edit', 'retype')
    UNION ALL
    SELECT club, number, 1 << 62, NULL, NULL, day, dated, a1, a2, b1, b2,
           score_a, score_b, target, setting, cap, start_a, start_b, timed
    FROM old_games WHERE (club, number) IN (SELECT club, number FROM corrections)
);

INSERT INTO steps
SELECT v.club, change, 'games', cell.key, number, cell.value, json_extract(became, '$.' || cell.key)
FROM (SELECT *, lead(cells) OVER (PARTITION BY club, number ORDER BY id) AS became FROM versions) v
CROSS JOIN moved m ON m.club = v.club AND corrects = 1 AND old = batch, json_each(cells) cell;

-- A night in play becomes event 1.
CREATE TEMP TABLE nights AS
SELECT id AS club, night, json_extract(night, '$.evening') AS evening, json_extract(night, '$.started') * 1000000 AS opened,
       ifnull(json_extract(settings, '$.format'), '{"target":21,"setting":true,"cap":30}') AS format
FROM old_clubs WHERE night IS NOT NULL;

INSERT INTO events (club, id, live, kind, name, host, channel, starts, places, opened, closing, ended,
                    courts, rounds, handicaps, singles, style, target)
SELECT club, 1, 1, 'night', '', json_extract(night, '$.opener'), json_extract(night, '$.channel'), NULL, NULL, opened, 0, NULL,
       json_extract(evening, '$.courts'), json_extract(evening, '$.rounds'), json_extract(night, '$.handicaps'),
       json_extract(evening, '$.wishes.singles'), json_extract(evening, '$.wishes.style'), NULL
FROM nights;

INSERT INTO fixtures (club, id, live, event, a, b, format, start_a, start_b, best_of, court, drawn, closed, called_off)
SELECT club, serial, 1, 1, json_extract(value, '$.a'), json_extract(value, '$.b'), format,
       max(-start, 0), max(start, 0), 1, json_extract(value, '$.court'), opened + serial, NULL, NULL
FROM (
    SELECT club, format, opened, value, json_extract(value, '$.serial') AS serial,
           ifnull(json_extract(night, '$.starts."' || json_extract(value, '$.serial') || '"'), 0) AS start
    FROM nights, json_each(evening, '$.matches') WHERE json_extract(value, '$.state') != 'void'
);

UPDATE games SET fixture = result.value
FROM nights, json_each(night, '$.results') result
WHERE games.club = nights.club AND games.id = CAST(result.key AS INTEGER) AND result.value;

-- An even `since` was an arrival, at a time that was not kept. An odd one follows from a game.
INSERT INTO entries (club, id, live, event, player, partner, status, since, gone, credit, own)
SELECT club, player, 1, 1, player, NULL, iif(json_extract(value, '$.left') IS NULL, 'in', 'out'),
       iif(since > 0 AND since % 2 = 0, json_extract(night, '$.touched') * 1000000, opened), NULL,
       json_extract(value, '$.turns') - (
           SELECT count(*) FROM fixtures f WHERE f.club = peg.club
           AND player IN (SELECT value FROM json_each(f.a) UNION SELECT value FROM json_each(f.b))
       ), 0
FROM (
    SELECT club, night, opened, value, CAST(key AS INTEGER) AS player, json_extract(value, '$.since') AS since
    FROM nights, json_each(evening, '$.pegs')
) peg;

INSERT INTO wishes
SELECT club, key + 1, 1, 1, json_extract(value, '$.kind'), json_extract(value, '$.players[0]'), json_extract(value, '$.players[1]')
FROM nights, json_each(evening, '$.wishes.pairs');

-- The old board cannot take the new layout, so it is marked as not sent, to be replaced.
INSERT INTO posts
SELECT club, 'board', 1, 0, json_extract(night, '$.channel'), json_extract(night, '$.board'), 0 FROM nights;

DROP TABLE corrections;
DROP TABLE moved;
DROP TABLE versions;
DROP TABLE nights;
DROP TABLE old_changes;
DROP TABLE old_games;
DROP TABLE reports;
DROP TABLE old_players;
DROP TABLE old_clubs;

-- Servers that need no greeting.
CREATE TABLE servers (
    id     INTEGER PRIMARY KEY,
    locale TEXT  -- of the first interaction there
);
-- Those that are in use keep the language that they have.
INSERT INTO servers SELECT DISTINCT server, 'en' FROM clubs;
