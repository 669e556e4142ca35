"""From what is typed about sessions, the register and teams to actions."""
