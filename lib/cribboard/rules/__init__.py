"""Cribbage itself: no input, no output, no clock."""
