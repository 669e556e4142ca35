-- A night may insist on games among equals.
ALTER TABLE events ADD COLUMN equals INTEGER NOT NULL DEFAULT 0;
-- JSON. They stay the event's courts, so that they can be opened again.
ALTER TABLE events ADD COLUMN closed_courts TEXT NOT NULL DEFAULT '[]';
-- When they last asked to sit out a game.
ALTER TABLE entries ADD COLUMN rested INTEGER;
-- Somebody picked its players, so it does not start the night's draws.
ALTER TABLE fixtures ADD COLUMN chosen INTEGER NOT NULL DEFAULT 0;
