"""Who plays with whom: fair turns first, then close and varied games."""
