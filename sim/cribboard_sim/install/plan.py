"""`cribboard install`: plans every change to the drive, checks that it fits, then writes."""

import errno
from pathlib import Path

from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.errors import InputError
from cribboard_sim.install import builds, precompile
from cribboard_sim.install.changes import Changes, Progress
from cribboard_sim.install.drive import Drive
from cribboard_sim.install.program import plan_program
from cribboard_sim.install.runtime import Runtime, runtime_of
from cribboard_sim.install.settings import Settings


def install(
    target: Path,
    board_name: str | None = None,
    source: bool = False,
    progress: Progress = lambda done, total: None,
) -> list[str]:
    """Returns what it did. With no board named, a drive keeps the one that it has."""
    try:
        return _install(Drive(target), board_name, source, progress)
    except OSError as error:
        if error.errno in (errno.EROFS, errno.EACCES, errno.EPERM):
            raise InputError(
                f"{target} is read-only: plug it in again, and check that no boot.py remounts it"
            ) from error
        raise InputError(
            f"{error.filename or target}: {error.strerror}. Mend that and install again"
        ) from error


def _install(drive: Drive, board_name: str | None, source: bool, progress: Progress) -> list[str]:
    runtime = runtime_of(drive)
    changes = Changes(drive)
    board = _plan_build(changes, runtime, board_name)
    why_source = "as you asked" if source else _obstacle_to_precompiling(runtime)
    plan_program(changes, precompiled=not why_source)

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
        f"The firmware is source files, {why_source}."
        if why_source
        else "The firmware is precompiled, to start faster.",
        f"Installed the {board.name} build on {drive.root} ({runtime or 'a folder'}): {tally}.",
        "Eject the drive, then power the board off and on."
        if runtime
        else "That is not a CIRCUITPY drive: copy what is in it to one, code.py last.",
    ]


def _plan_build(changes: Changes, runtime: Runtime | None, given: str | None) -> BoardFile:
    settings = Settings(changes)
    if given:
        board = builds.plan_given_build(changes, given)
    else:
        default = runtime.default_build() if runtime else "pico"
        board = builds.plan_chosen_build(changes, settings.board or default)
    if runtime:
        runtime.check_pins(board)
    if (given or not settings.board) and settings.board != board.name:
        settings.choose(board.name)
    changes.report += [f"This needs mending: {problem}" for problem in settings.problems()]
    return board


def _obstacle_to_precompiling(runtime: Runtime | None) -> str:
    if not runtime:
        return "since a plain folder does not say which CircuitPython will run them"
    if not runtime.loads_precompiled():
        return "since only CircuitPython 9.2.1 to 10.x is known to load our .mpy files"
    if not precompile.available():
        return "since mpy-cross does not run on this computer"
    return ""
