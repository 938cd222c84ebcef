"""What `cribboard install` writes to a new board's drive."""

import tempfile
from functools import cache
from pathlib import Path

from cribboard_sim.install.plan import install


@cache
def installed(boot_out: bytes, build: str, build_file: str, source: bool) -> dict[str, bytes]:
    """The files come in the order of their writing, which decides where each lies in the flash."""
    files: dict[str, bytes] = {}

    def take_new_files(*_: int) -> None:
        for path in sorted(drive.rglob("*")):
            if (name := path.relative_to(drive).as_posix()) not in files and path.is_file():
                files[name] = path.read_bytes()

    with tempfile.TemporaryDirectory() as folder:
        drive, board = Path(folder, "CIRCUITPY"), Path(folder, f"{build}.json")
        drive.mkdir()
        (drive / "boot_out.txt").write_bytes(boot_out)
        board.write_bytes(build_file.encode())
        install(drive, str(board), source, take_new_files)
    del files["boot_out.txt"]
    return files
