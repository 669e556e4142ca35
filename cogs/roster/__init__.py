"""Players, as members see it."""
