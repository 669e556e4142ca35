"""The club's settings."""
