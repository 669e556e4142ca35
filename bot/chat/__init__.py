"""The same cogs with no Discord: in a terminal, in a browser, and in the tests."""
