"""What belongs on CIRCUITPY, and where each file comes from.

The installer, the simulator and the emulated Pico all use this one map.
"""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import cribboard

FIRMWARE = Path(cribboard.__file__).parent
_BUNDLED = Path(__file__).parent / "bundled"
# A wheel carries copies of code.py and boards/; a checkout has the originals.
ROOT = _BUNDLED if _BUNDLED.is_dir() else FIRMWARE.parent.parent
BOARDS = ROOT / "boards"

SPARE = "lib/cribboard/saving/spare.bin"  # The firmware writes to this file, and to no other.

LIBRARIES = {
    "neopixel.py": "adafruit-circuitpython-neopixel",
    "adafruit_ticks.py": "adafruit-circuitpython-ticks",
}


@cache
def installed_file(package: str, name: str) -> Path:
    return Path(str(distribution(package).locate_file(name)))


def firmware_files() -> dict[str, Path]:
    return {
        "lib/cribboard/" + path.relative_to(FIRMWARE).as_posix(): path
        for path in sorted(FIRMWARE.rglob("*"))
        if path.suffix in (".py", ".bin") and not path.name.startswith("._")
    }


def program_files() -> dict[str, Path]:
    """Everything but the user's files, by its path on the drive. code.py comes last."""
    files = {f"lib/{name}": installed_file(package, name) for name, package in LIBRARIES.items()}
    files |= firmware_files()
    return files | {name: ROOT / name for name in ("boot.py", "safemode.py", "code.py")}
