-- A day may hold several sessions, a league match among them, and the register keeps guests' visits.

-- The regular night that it is a date of. So far a weekday had one, whose id is 0, and any date stood for it.
ALTER TABLE events ADD COLUMN series INTEGER DEFAULT 0;
ALTER TABLE events ADD COLUMN zone TEXT;
ALTER TABLE events ADD COLUMN minutes INTEGER;
ALTER TABLE events ADD COLUMN venue TEXT NOT NULL DEFAULT '';
ALTER TABLE events ADD COLUMN casual INTEGER NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN shut INTEGER NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN planned INTEGER;
ALTER TABLE events ADD COLUMN moved INTEGER;
ALTER TABLE events ADD COLUMN opponent TEXT NOT NULL DEFAULT '';
ALTER TABLE events ADD COLUMN picked INTEGER;
ALTER TABLE events ADD COLUMN score TEXT NOT NULL DEFAULT '[]';

ALTER TABLE entries ADD COLUMN guest INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entries ADD COLUMN sponsor INTEGER;
ALTER TABLE entries ADD COLUMN paid INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entries ADD COLUMN notified INTEGER;

ALTER TABLE players ADD COLUMN away TEXT;
