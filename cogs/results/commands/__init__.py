"""The commands, one cog a topic."""
