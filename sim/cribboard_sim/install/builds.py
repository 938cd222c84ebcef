"""The board files on a drive."""

from cribboard_sim import sources
from cribboard_sim.boards import boardfile
from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.errors import InputError
from cribboard_sim.install.changes import Changes


def plan_given_build(changes: Changes, given: str) -> BoardFile:
    """`given` is a shipped build's name, or the path of a maker's own file."""
    if given.lower() in boardfile.shipped():
        return plan_chosen_build(changes, given.lower())
    board = boardfile.load(given)
    _plan_shipped(changes, leave_out=board.name)
    file, data = _file(board.name), board.text.encode()
    if changes.is_users(file, data):
        changes.back_up(file)
    changes.write(file, data)
    return board


def plan_chosen_build(changes: Changes, name: str) -> BoardFile:
    """`name` is a shipped build, or a file that the drive has already."""
    edited = _plan_shipped(changes)
    if name in boardfile.shipped():
        return edited.get(name) or boardfile.load(name)
    path = changes.drive.path(_file(name))
    if not path.is_file():
        raise InputError(
            f"settings.toml names the board {name!r}, but there is no {path}: "
            f"use --board with a file, or one of {', '.join(boardfile.shipped())}"
        )
    return boardfile.load(path)


def _plan_shipped(changes: Changes, leave_out: str = "") -> dict[str, BoardFile]:
    """Returns those that the user has edited, and not spoilt."""
    edited = {}
    for name in boardfile.shipped():
        if name == leave_out:
            continue
        file, data = _file(name), (sources.BOARDS / f"{name}.json").read_bytes()
        if not changes.is_users(file, data):
            changes.write_ours(file, data)
            continue
        changes.report.append(f"Kept your edited {file}.")
        try:
            edited[name] = boardfile.load(changes.drive.path(file))
        except InputError as error:
            changes.report.append(f"It needs fixing: {error}")
    return edited


def _file(name: str) -> str:
    return f"boards/{name}.json"
