"""CircuitPython's .mpy files, made by MicroPython's compiler.

From 9.2 to 10.x the two formats differ only in their first byte, and in `async` code.
"""

import subprocess
import tempfile
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from cribboard_sim.errors import InputError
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
    except (ImportError, SystemExit, OSError, InputError):  # SystemExit: it has no binary
        return False
    return True


def mpy_files(sources: Mapping[str, bytes]) -> dict[str, bytes]:
    """Each .py file under lib/ as an .mpy file, both by their paths on the drive.

    The firmware's files are made to fit each other, and take less heap for it.
    """
    return dict(_mpy_files(tuple(sources.items())))


@cache
def _mpy_files(sources: tuple[tuple[str, bytes], ...]) -> dict[str, bytes]:
    ours = {module_at(name): text for name, text in sources if name.startswith("lib/cribboard/")}
    try:
        folding, parameters = Folding(ours, PUBLIC), only_parameters(ours.values())
    except SyntaxError as error:
        raise InputError(f"could not compile {error.filename}: {error}") from None
    files = {}
    for name, text in sources:
        module, path = module_at(name), name.removesuffix(".py") + ".mpy"
        # Named as its __file__ will be, the two share one string on the heap.
        mpy = compiled(folding.folded(module) if module in ours else text, "/" + path)
        if module in ours:
            mpy = shortened(mpy, () if module in PUBLIC else parameters)
        files[path] = mpy
    return files


def module_at(path: str) -> str:
    return path.removeprefix("lib/").removesuffix(".py").removesuffix("/__init__").replace("/", ".")


@cache
def compiled(source: bytes, name: str) -> bytes:
    """`name` is what tracebacks call the file."""
    import mpy_cross  # type: ignore[import-untyped]

    with tempfile.TemporaryDirectory() as scratch:  # on Windows, a pipe would alter line ends
        module = Path(scratch, "module.py")
        module.write_bytes(source)
        compiler = mpy_cross.run("-s", name, module, stderr=subprocess.PIPE, errors="replace")
        _, complaint = compiler.communicate()
        if compiler.returncode:
            raise InputError(f"mpy-cross could not compile {name}: {complaint.strip()}")
        return b"C" + module.with_suffix(".mpy").read_bytes()[1:]
