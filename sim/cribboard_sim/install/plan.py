"""`cribboard install`: plans every change to the drive, checks that it fits, then writes."""

import errno
from pathlib import Path

from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.errors import InputError
from cribboard_sim.install import builds, form
from cribboard_sim.install.changes import Changes, Progress
from cribboard_sim.install.drive import UNFINISHED, Drive
from cribboard_sim.install.form import Form
from cribboard_sim.install.names import wins_taken_over
from cribboard_sim.install.program import plan_program
from cribboard_sim.install.runtime import Runtime, runtime_of
from cribboard_sim.install.settings import Settings

_WRITE_PROTECTED = 19  # Windows' ERROR_WRITE_PROTECT


def install(
    target: Path,
    board_name: str | None = None,
    source: bool = False,
    progress: Progress = lambda done, total: None,
    *,
    names: dict[str, str] | None = None,
    mpy_cross: str | None = None,
) -> list[str]:
    """Returns what it did. With no board named, a drive keeps the one that it has."""
    try:
        drive = Drive(target)
        runtime, changes = runtime_of(drive), Changes(drive)
        board = _plan_build(changes, runtime, board_name, names or {})
        chosen = form.choose(runtime, source, mpy_cross)
        plan_program(changes, chosen.compiler)
        return _carry_out(changes, progress, runtime, board, chosen)
    except OSError as error:
        raise InputError(_explained(error, target)) from error


def _explained(error: OSError, target: Path) -> str:
    """Windows reports a file that is open elsewhere, and a read-only drive, as forbidden."""
    file = Path(error.filename2 or error.filename or target)
    windows_code = getattr(error, "winerror", None)
    forbidden = isinstance(error, PermissionError)
    takes_no_new_file = forbidden and file.name == UNFINISHED and windows_code is None
    if error.errno == errno.EROFS or windows_code == _WRITE_PROTECTED or takes_no_new_file:
        return f"{target} is read-only: plug it in again, and check that no boot.py locks it"
    if forbidden:
        return (
            f"{file} is in use by another program, or is protected: "
            "close whatever has it open, and install again"
        )
    return f"{file}: {error.strerror}. Fix that and install again"


def _carry_out(
    changes: Changes, progress: Progress, runtime: Runtime | None, board: BoardFile, chosen: Form
) -> list[str]:
    drive = changes.drive
    report = changes.report
    if not drive.root.exists():
        drive.root.mkdir(parents=True)
        report.insert(0, f"Created the folder {drive.root}, which did not exist.")
    tally = changes.carry_out(progress)

    report += runtime.warnings() if runtime else []
    if (drive.root / "code.txt").exists():
        report.append("CircuitPython runs code.txt instead of code.py: rename or remove it.")
    return [
        *report,
        chosen.explanation,
        f"Installed the {board.name} build on {drive.root} ({runtime or 'a folder'}): {tally}.",
        "Eject the drive, then power the board off and on."
        if runtime
        else "That is not a CIRCUITPY drive: copy what is in it to one, code.py last.",
    ]


def _plan_build(
    changes: Changes, runtime: Runtime | None, given: str | None, names: dict[str, str]
) -> BoardFile:
    settings = Settings(changes)
    if given:
        board = builds.plan_given_build(changes, given)
    else:
        default = runtime.default_build() if runtime else "pico"
        board = builds.plan_chosen_build(changes, settings.board or default)
    if runtime:
        runtime.check_pins(board)
        runtime.check_knobs(board)
    is_new_choice = (given or not settings.board) and settings.board != board.name
    settings.set(({"board": board.name} if is_new_choice else {}) | names)
    settings.choose(board.name)
    changes.report += wins_taken_over(settings.options, names)
    changes.report += [f"This needs fixing: {problem}" for problem in settings.problems()]
    return board
