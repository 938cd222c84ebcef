"""The one exception that the command reports as a line of text."""


class InputError(ValueError):
    """Something a person gave us cannot be used. The message names the cause."""
