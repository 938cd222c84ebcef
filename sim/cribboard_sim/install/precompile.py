"""CircuitPython's .mpy files, made by MicroPython's compiler.

From 9.2 to 10.x the two formats differ only in their first byte, and in `async` code.
"""

import re
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from cribboard_sim.errors import InputError

# Marked const(), a module's own numbers are compiled in, and their names take no heap.
OWN_NUMBER = re.compile(rb"^(_[A-Z][A-Z_0-9]*) = (\d\w*)(?=\s*(#.*)?$)", re.MULTILINE)


def available() -> bool:
    try:
        compiled(b"", "empty.py")
    except (ImportError, SystemExit, OSError, InputError):  # SystemExit: it has no binary
        return False
    return True


@cache
def compiled(source: bytes, name: str) -> bytes:
    """`name` is what tracebacks call the file."""
    import mpy_cross  # type: ignore[import-untyped]

    with tempfile.TemporaryDirectory() as scratch:  # on Windows, a pipe would alter line ends
        module = Path(scratch, "module.py")
        module.write_bytes(OWN_NUMBER.sub(rb"\1 = const(\2)", source))
        compiler = mpy_cross.run("-s", name, module, stderr=subprocess.PIPE, errors="replace")
        _, complaint = compiler.communicate()
        if compiler.returncode:
            raise InputError(f"mpy-cross could not compile {name}: {complaint.strip()}")
        return b"C" + module.with_suffix(".mpy").read_bytes()[1:]
