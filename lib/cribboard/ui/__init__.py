"""From presses to moves, one question at a time."""
