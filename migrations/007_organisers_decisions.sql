-- More ways to run a competition, and its date.
ALTER TABLE events ADD COLUMN plate INTEGER NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN third INTEGER NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN twice INTEGER NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN total INTEGER;
ALTER TABLE events ADD COLUMN day TEXT;
ALTER TABLE events ADD COLUMN clock TEXT;
-- A draw keeps the rules that it was made under, so that no table changes with an upgrade.
ALTER TABLE events ADD COLUMN edition INTEGER NOT NULL DEFAULT 1;

-- What an organiser has decided. Everything else about a competition still follows from its games.
ALTER TABLE entries ADD COLUMN graded INTEGER NOT NULL DEFAULT 0;
ALTER TABLE fixtures ADD COLUMN part TEXT NOT NULL DEFAULT 'main';
ALTER TABLE fixtures ADD COLUMN total INTEGER NOT NULL DEFAULT 0;
ALTER TABLE fixtures ADD COLUMN level TEXT NOT NULL DEFAULT '[]';
ALTER TABLE fixtures ADD COLUMN ruled INTEGER;
ALTER TABLE fixtures ADD COLUMN ruled_on TEXT NOT NULL DEFAULT '[]';
ALTER TABLE fixtures ADD COLUMN awarded INTEGER;

-- The score of the game that a retirement cut short, as "11 5".
ALTER TABLE games ADD COLUMN reached TEXT;
