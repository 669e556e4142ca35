"""The commands and buttons of sessions, the register and teams."""
