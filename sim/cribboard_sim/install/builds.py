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
    file, data = board_file(board.name), board.text.encode()
    if changes.is_users(file, data):
        changes.back_up(file)
    changes.write(file, data)
    return board


def plan_chosen_build(changes: Changes, name: str) -> BoardFile:
    """`name` is a shipped build, or a file that the drive has already."""
    edited = _plan_shipped(changes)
    if name in boardfile.shipped() and name not in edited:
        return boardfile.load(name)
    places = (board_file(name), f"{name}.json")  # in the order that the firmware tries
    file = next((file for file in places if changes.drive.path(file).is_file()), places[0])
    path = changes.drive.path(file)
    if not path.is_file():
        raise InputError(
            f"settings.toml names the board {name!r}, but there is no {path}: "
            f"use --board with a file, or one of {', '.join(boardfile.shipped())}"
        )
    board = boardfile.load(path)
    changes.save_as_utf_8(file, board.text)
    return board


def shipped_files() -> dict[str, bytes]:
    paths = {board_file(name): sources.BOARDS / f"{name}.json" for name in boardfile.shipped()}
    return {file: path.read_bytes() for file, path in paths.items()}


def _plan_shipped(changes: Changes, leave_out: str = "") -> set[str]:
    """Return the names of those that the user has edited, and not spoilt."""
    edited = set()
    for name, (file, data) in zip(boardfile.shipped(), shipped_files().items(), strict=True):
        if name == leave_out:
            continue
        if not changes.is_users(file, data):
            changes.write_ours(file, data)
            continue
        changes.report.append(f"Kept your edited {file}.")
        try:
            boardfile.load(changes.drive.path(file))
            edited.add(name)
        except InputError as error:
            changes.report.append(f"It needs fixing: {error}")
    return edited


def board_file(name: str) -> str:
    return f"boards/{name}.json"
