"""Numbers a compiled file's own names, so that all files share a few.

CircuitPython keeps every name that it has ever loaded, at about 17 bytes each.
"""

import ast
import builtins
import io
import re
from collections.abc import Collection, Iterable, Iterator

_HEADER = 4


def only_parameters(sources: Iterable[bytes]) -> set[str]:
    """Names that a .mpy file lists only because a function takes them, and that no call uses."""
    parameters, others = set(), set(dir(builtins))
    for source in sources:
        tree = ast.parse(source)
        for node in ast.walk(tree):
            match node:
                case ast.arg(name):
                    parameters.add(name)
                case ast.keyword(str(name)) | ast.Attribute(_, name) | ast.Constant(str(name)):
                    others.add(name)
                case ast.alias(name, nickname):
                    others |= {name, nickname or name}
                case ast.FunctionDef(name) | ast.ClassDef(name):
                    others.add(name)
        others |= set(_variables_outside_functions(tree))
    return parameters - others


def _variables_outside_functions(node: ast.AST) -> Iterable[str]:
    if isinstance(node, ast.Name):
        yield node.id
    elif not isinstance(node, ast.FunctionDef):
        for child in ast.iter_child_nodes(node):
            yield from _variables_outside_functions(child)


def short_names(mpy: bytes, parameters: Collection[str]) -> dict[str, str]:
    """Numbers those parameters, and each name that starts with one underscore: _0, _1 and so on."""
    own = [name for name in names_in(mpy) if name in parameters or re.match("_[A-Za-z]", name)]
    return {name: f"_{number}" for number, name in enumerate(own)}


def shortened(mpy: bytes, parameters: Collection[str]) -> bytes:
    parts, copied, names = [], 0, short_names(mpy, parameters)
    for name, start, end in _table(mpy):
        if name in names:
            short = names[name].encode()
            parts += [mpy[copied:start], bytes([2 * len(short)]), short, b"\0"]
            copied = end
    return b"".join(parts) + mpy[copied:]


def names_in(mpy: bytes) -> list[str]:
    return [name for name, _, _ in _table(mpy)]


def _table(mpy: bytes) -> Iterator[tuple[str, int, int]]:
    """After its header a .mpy file counts its names and its objects, and then lists the names.

    Each is a number: odd for a name that is built in, or else twice the length of what follows.
    """
    file = io.BytesIO(mpy)
    file.seek(_HEADER)
    names, _ = _number(file), _number(file)
    for _ in range(names):
        start, size = file.tell(), _number(file)
        if size % 2 == 0:
            yield file.read(size // 2 + 1)[:-1].decode(), start, file.tell()


def _number(file: io.BytesIO) -> int:
    """Seven bits a byte, the highest first. The top bit says that more follow."""
    number, byte = 0, 0x80
    while byte & 0x80:
        (byte,) = file.read(1)
        number = number << 7 | byte & 0x7F
    return number
