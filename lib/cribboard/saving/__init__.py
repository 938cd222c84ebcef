"""The game in flash. docs/format.md has the format."""
