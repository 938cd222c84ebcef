"""What to throw and what to lay. Pure, like the rules: no input, no output, no clock, no chance.

Long work is a generator. It yields None every few milliseconds, and returns its result.
"""
