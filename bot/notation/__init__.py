"""Typed text to what it means. The only place that reads a member's text."""
