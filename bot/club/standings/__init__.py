"""What the games say: tables, seasons, profiles and forecasts."""
