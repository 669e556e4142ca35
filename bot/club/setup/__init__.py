"""The club itself: its settings, its spreadsheets, and undoing any change."""
