"""Copying the saved sector from a running board to a file, and back."""
