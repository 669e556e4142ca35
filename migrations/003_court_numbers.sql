-- A coach or a league match may have particular courts. JSON; empty where they count from 1.
ALTER TABLE events ADD COLUMN numbers TEXT NOT NULL DEFAULT '[]';
