"""The club night, as members see it."""
