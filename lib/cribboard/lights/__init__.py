"""What the holes show."""
