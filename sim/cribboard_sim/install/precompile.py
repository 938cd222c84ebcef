"""The firmware as CircuitPython's .mpy files.

From 9.2 to 10.x, MicroPython's differ from those only in their first byte and in `async` code.
"""

from collections.abc import Mapping
from functools import cache

from cribboard_sim.errors import InputError
from cribboard_sim.install import compiler
from cribboard_sim.install.constants import Folding
from cribboard_sim.install.short_names import only_parameters, shortened

# Other programs may use these, so their constants and parameters keep their names.
PUBLIC = (
    "cribboard.rules.cards",
    "cribboard.rules.count",
    "cribboard.hardware.device",
    "cribboard.loop",
)


def available() -> bool:
    try:
        compiled(b"", "empty.py")
    except (ImportError, InputError):
        return False
    return True


def mpy_files(sources: Mapping[str, bytes], program: str | None = None) -> dict[str, bytes]:
    """Each .py file under lib/ as an .mpy file, both by their paths on the drive.

    The firmware's files are made to fit each other, and take less heap for it.
    """
    return dict(_mpy_files(tuple(sources.items()), program or compiler.bundled()))


@cache
def _mpy_files(sources: tuple[tuple[str, bytes], ...], program: str) -> dict[str, bytes]:
    ours = {module_at(name): text for name, text in sources if name.startswith("lib/cribboard/")}
    try:
        folding, parameters = Folding(ours, PUBLIC), only_parameters(ours.values())
    except SyntaxError as error:
        raise InputError(f"could not compile {error.filename}: {error}") from None
    files = {}
    for name, text in sources:
        module, path = module_at(name), name.removesuffix(".py") + ".mpy"
        # The source is given its __file__ as its name, so that the heap holds that string once.
        mpy = compiled(folding.folded(module) if module in ours else text, "/" + path, program)
        if module in ours and mpy[1] == compiler.KNOWN_FORMAT:
            mpy = shortened(mpy, () if module in PUBLIC else parameters)
        files[path] = mpy
    return files


def module_at(path: str) -> str:
    return path.removeprefix("lib/").removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def compiled(source: bytes, name: str, program: str | None = None) -> bytes:
    """Return one module as CircuitPython loads it. Tracebacks will call it `name`."""
    return b"C" + compiler.output(program or compiler.bundled(), source, name)[1:]
