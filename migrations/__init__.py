"""Numbered SQL files. Each is applied together with its number as the `user_version`."""
