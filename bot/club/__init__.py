"""What a club does: actions in, outcomes out. No text to parse, and no Discord."""
