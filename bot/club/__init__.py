"""What a club does. No Discord types."""
