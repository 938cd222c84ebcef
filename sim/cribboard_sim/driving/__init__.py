"""Working a board's controls, and reading what it shows."""
