"""Competitions, as members see it."""
