"""Championships, handicap tournaments and box leagues."""
