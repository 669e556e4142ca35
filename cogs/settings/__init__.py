"""The club's settings, as members see it."""
