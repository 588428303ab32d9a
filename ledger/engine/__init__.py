"""What a game is written against."""
