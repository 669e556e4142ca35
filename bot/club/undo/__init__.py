"""Undo, for every kind of change."""
