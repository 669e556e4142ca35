-- How each import was read, so that the next file with the same columns is read alike.
-- A row counts only while its change stands, so undoing an import takes back its answers too.

CREATE TABLE readings (
    club     INTEGER NOT NULL REFERENCES clubs ON DELETE CASCADE,
    change   INTEGER NOT NULL,
    settled  TEXT NOT NULL,     -- JSON: the columns' roles, by digests of their headers, and the organiser's choices
    personal INTEGER NOT NULL,  -- it has a sheet's name or players' own columns, so it may point to a person
    PRIMARY KEY (club, change)
) WITHOUT ROWID;

-- Names in that file which stood for a player who is called otherwise.
CREATE TABLE file_names (
    club   INTEGER NOT NULL REFERENCES clubs ON DELETE CASCADE,
    change INTEGER NOT NULL,
    name   TEXT NOT NULL,
    player INTEGER NOT NULL,
    PRIMARY KEY (club, change, name)
) WITHOUT ROWID;

CREATE TRIGGER forget_file_names AFTER UPDATE OF status ON players WHEN new.status = 'forgotten'
BEGIN
    DELETE FROM file_names WHERE club = new.club AND player = new.id;
    DELETE FROM readings WHERE club = new.club AND personal;
END;
