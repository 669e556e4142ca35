"""Planned times to play, and their sign-ups."""
