"""Competitions as text, buttons and pictures."""
