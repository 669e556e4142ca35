"""What the bot says: text, tables, buttons and charts. No Discord types."""
