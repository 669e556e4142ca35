"""What members see, a folder for each feature: `read` makes an action, `commands` calls the club, `show` replies."""
