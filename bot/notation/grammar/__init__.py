"""From a line of names, numbers and words to games and lists of people."""
