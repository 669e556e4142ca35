"""Spreadsheets in and out, as members see it."""
