"""From one typed name to the players that it may mean."""
