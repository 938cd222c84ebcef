"""Board files, the controllers that they name, and where each part lies."""
