"""Planned times to play, and their sign-ups, as members see it."""
