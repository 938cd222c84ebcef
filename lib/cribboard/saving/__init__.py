"""The game in flash. docs/saving.md has the format."""
