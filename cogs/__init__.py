"""The commands, one cog a topic: parse, call the club, send the reply."""
