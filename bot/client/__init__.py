"""The Discord client: how a typed line, a slash command or a button becomes one call of a cog."""
