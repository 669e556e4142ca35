"""Help, as members see it."""
