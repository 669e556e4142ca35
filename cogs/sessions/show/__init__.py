"""Sessions, the register and teams in words."""
