"""The parts of the building guide that come from the board files: tables and diagrams."""

import re
from pathlib import Path

from cribboard_sim import sources
from cribboard_sim.boards import boardfile
from workshop.wiring import circuit, tables

_PAGES = (sources.ROOT / "wiring.md", sources.ROOT / "docs" / "builds.md")
_BLOCK = re.compile(r"(<!-- from the board files: ([a-z -]+) -->\n).*?(<!-- end -->)", re.DOTALL)
_OF_ALL = {"sizes": tables.sizes, "power": tables.power}
_OF_ONE = {
    "pins": tables.pins,
    "changes": tables.changes,
    "cuts": tables.cuts,
    "breadboard": tables.breadboard_wires,
}


def _refreshed(block: re.Match[str]) -> str:
    kind, _, build = block[2].partition(" ")
    table = _OF_ONE[kind](boardfile.load(build)) if build else _OF_ALL[kind]()
    return block[1] + table + block[3]


def files() -> dict[Path, bytes]:
    pages = {page: _BLOCK.sub(_refreshed, page.read_text("utf-8")).encode() for page in _PAGES}
    diagrams = {name: circuit.diagram(boardfile.load(name)) for name in boardfile.shipped()}
    diagrams["own-supply"] = circuit.own_supply(boardfile.load("panel"))
    pictures = sources.ROOT / "docs" / "pictures"
    return pages | {pictures / f"wiring-{name}.svg": drawn for name, drawn in diagrams.items()}
