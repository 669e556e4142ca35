"""Reporting and correcting games, as members see it."""
