"""Games, scores, formats, names and the typed notation."""
