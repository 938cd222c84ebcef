"""The functions in a .mpy file. CircuitPython loads each one's bytecode as one block of heap."""

import io

from cribboard_sim.install.short_names import _number

# The kinds of constant that have no data, and the two that end in a zero byte.
_WITHOUT_DATA, _TEXT, _TUPLE = range(5), (5, 6), 10


def function_sizes(mpy):
    """Yield each function's name and its size in bytes."""
    file = io.BytesIO(mpy[4:])
    name_count, constants = _number(file), _number(file)
    names = [_name(file) for _ in range(name_count)]
    for _ in range(constants):
        _skip_constant(file)
    yield from _functions(file, names)
    assert not file.read()


def _name(file):
    size = _number(file)
    return "(built in)" if size % 2 else file.read(size // 2 + 1)[:-1].decode()


def _skip_constant(file):
    (kind,) = file.read(1)
    if kind == _TUPLE:
        for _ in range(_number(file)):
            _skip_constant(file)
    elif kind not in _WITHOUT_DATA:
        file.read(_number(file) + (kind in _TEXT))


def _functions(file, names):
    head = _number(file)
    size, has_children = head >> 3, head & 4
    code = io.BytesIO(file.read(size))
    _number(code), _number(code)  # the signature and the sizes, which come before the name
    yield names[_number(code)], size
    for _ in range(_number(file) if has_children else 0):
        yield from _functions(file, names)
