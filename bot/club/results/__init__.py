"""Reporting games, correcting them and looking them up."""
