"""Pictures of a board, and the templates to build it from."""
