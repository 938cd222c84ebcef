"""What a drive's boot_out.txt says is running it, and whether that will do."""

import json
import re
from dataclasses import dataclass

from cribboard_sim import textfile
from cribboard_sim.boards import boardfile
from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.boards.controllers import BY_BOARD_ID, CHIPS, CONTROLLERS
from cribboard_sim.errors import InputError
from cribboard_sim.install.circuitpy import LOAD_CIRCUITPYTHON, is_bootloader
from cribboard_sim.install.drive import Drive

Version = tuple[int, ...]

_OLDEST = {"rp2040": (9, 2, 0), "rp2350": (9, 2, 1)}  # before that, an RP2350's nvm misreads
_OLDEST_PRECOMPILED = (9, 2, 1)
_FIRST_UNKNOWN = (11,)
_HANG_ON_A_SECOND_KNOB = ((9, 2, 2), (9, 2, 3), (9, 2, 4))


@dataclass(frozen=True)
class Runtime:
    version: Version
    board_id: str
    chip: str

    def __str__(self) -> str:
        return f"{self.board_id} with CircuitPython {_dotted(self.version)}"

    def default_build(self) -> str:
        prop_maker = self.board_id in CONTROLLERS["feather-prop-maker"].board_ids
        return "feather" if prop_maker else "pico"

    def is_known(self) -> bool:
        return self.version < _FIRST_UNKNOWN

    def loads_our_mpy(self) -> bool:
        return self.is_known() and self.version >= _OLDEST_PRECOMPILED

    def check_knobs(self, board: BoardFile) -> None:
        if len(board.build.knobs) > 1 and self.version in _HANG_ON_A_SECOND_KNOB:
            raise InputError(
                f"the {board.name} build has two knobs, which hang CircuitPython "
                f"{_dotted(self.version)}: update the board to 9.2.5 or later, and install again"
            )

    def check_pins(self, board: BoardFile) -> None:
        """One name can be another GPIO on another controller, so every check is made again."""
        if self.board_id in BY_BOARD_ID:
            boardfile.parse(
                board.name,
                json.dumps(board.data | {"controller": self.board_id}),
                f"the {board.name} build does not fit this {self.board_id}, so choose with --board",
            )

    def warnings(self) -> list[str]:
        found = []
        if not self.is_known():
            found.append(
                f"Warning: CircuitPython {_dotted(self.version)} is newer than this firmware, "
                "and untried. If it misbehaves, go back to 10.x."
            )
        if self.board_id not in BY_BOARD_ID:
            found.append(
                f"Note: {self.board_id} is untried, and known only as an {self.chip.upper()}. "
                "Its pins will be checked when it starts."
            )
        elif not any(self.board_id in known.board_ids for known in CONTROLLERS.values()):
            title = BY_BOARD_ID[self.board_id].title
            found.append(f"Note: the {title} is untried, but has the pins that this build names.")
        return found


def runtime_of(drive: Drive) -> Runtime | None:
    """None for a plain folder. Refuses what the firmware cannot run on."""
    if is_bootloader(drive.root):
        raise InputError(LOAD_CIRCUITPYTHON.format(drive.root))
    data = drive.read("boot_out.txt")
    if data is None:
        return None
    runtime = _parse(textfile.decode(data))
    if not runtime:
        raise InputError(
            f"{drive.root / 'boot_out.txt'} names no CircuitPython version: "
            "unplug the board and plug it in again"
        )
    if runtime.chip not in CHIPS:
        raise InputError(
            f"{drive.root} is {runtime.board_id}, which is not supported: only an RP2040 or "
            "RP2350 can save a game without the risk of losing it in a power cut"
        )
    listed = BY_BOARD_ID.get(runtime.board_id)
    if listed and not listed.has_enough_memory():
        raise InputError(f"{drive.root} is {runtime.board_id}, which {listed.lack_of_memory()}")
    if runtime.version < _OLDEST[runtime.chip]:
        raise InputError(
            f"{drive.root} has CircuitPython {_dotted(runtime.version)}: "
            f"the firmware needs {_dotted(_OLDEST[runtime.chip])} or later"
        )
    return runtime


def _parse(text: str) -> Runtime | None:
    banner = re.search(r"CircuitPython (\d{1,3})\.(\d{1,3})\.(\d{1,3})(.*)", text)
    if not banner:
        return None
    named = re.search(r"Board ID:\s*(\S+)", text)
    board_id = named[1] if named else "an unnamed controller"
    listed = BY_BOARD_ID.get(board_id)
    chip = listed.chip if listed else banner[4].rpartition(" with ")[2].lower()[: len("rp2040")]
    return Runtime(tuple(map(int, banner.groups()[:3])), board_id, chip)


def _dotted(version: Version) -> str:
    return ".".join(map(str, version))
