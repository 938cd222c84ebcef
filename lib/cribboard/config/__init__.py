"""settings.toml and the board files."""
