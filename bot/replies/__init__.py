"""The kit that replies are made from: text, tables, buttons and charts. No Discord types."""
