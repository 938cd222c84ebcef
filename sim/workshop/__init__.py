"""Tools for maintaining this repository. They are not part of the installed package."""
