"""The readers of typed text that features share."""
