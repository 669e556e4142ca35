"""The commands, one cog a topic: read an action, call the club, return a reply."""
