"""A virtual controller that runs the unchanged code.py, and the parts wired to it."""
