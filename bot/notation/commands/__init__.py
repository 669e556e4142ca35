"""A reader for each command: what was typed goes in, and an action comes out."""
