"""Putting the firmware on a drive."""
