"""What serves a maker rather than the game: the console, the self-test, the stop."""
