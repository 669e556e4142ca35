"""The replies."""
