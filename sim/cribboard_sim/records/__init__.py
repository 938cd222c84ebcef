"""Cards and games as text."""
