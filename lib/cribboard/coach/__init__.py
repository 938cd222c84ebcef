"""The coach says what to throw and what to lay. It uses no input, output, clock or dice.

Long work is a generator, which yields None every few milliseconds and returns its result.
"""
