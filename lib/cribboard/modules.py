"""Which modules are on the heap. Code is most of it, so what is not in use is dropped.

Anything that is imported inside a function, and is not named here, goes once the board is at rest.
Each list names its modules' own imports first, so that they can be loaded one at a time.
"""

import sys

# The collector starts from the running module. Given the package to walk down, its stack does not
# overflow on sys.modules, which would double the pause that ends every import.
import cribboard  # noqa: F401

if False:  # for the type checker
    from typing import Any

_PACKAGE = "cribboard."

FIRST_SCREEN = "screen screen.font screen.page hardware.oled ui.words screen.compose"
NO_SCREEN = "lights.legend"
# For each way of playing: its flows, and its pages.
_FLOWS = "service service.record rules.count ui.flows.hands "
_PAGES = "rules.count screen.card_pages screen.count_pages "
_DEAL = _FLOWS + "rules.play rules.deal "
PEGBOARD = (
    _FLOWS + "ui.flows.sides ui.flows.counter ui.flows.pegboard",
    "screen.score_pages " + _PAGES,
)
REFEREE = _DEAL + "ui.flows.referee", _PAGES + "screen.play_pages"
SOLO = _DEAL + "rules.pack ui.coach_kinds ui.flows.solo", _PAGES + "screen.held_pages"
KEYPAD = "ui.keys"
# These are kept while they are in use, but not loaded ahead.
_NOTEBOOK = (
    " rules.summary rules.notebook saving.codec_games saving.codec_notebook saving.games ui.keys"
)
GAME_OVER = (
    "ui.menu_kinds ui.flows.game_over screen.score_pages screen.result_pages lights.figures"
    + _NOTEBOOK
)
COMMANDS = "service.status service.log service.notebook_csv" + _NOTEBOOK


def load(name: str) -> "Any":
    if not has(name):
        __import__(_PACKAGE + name)
    return sys.modules[_PACKAGE + name]


def has(name: str) -> bool:
    return _PACKAGE + name in sys.modules


def count() -> int:
    return len(sys.modules)


def loaded() -> list[str]:
    return [name[len(_PACKAGE) :] for name in sys.modules if name.startswith(_PACKAGE)]


def drop(names: list[str]) -> None:
    """Packages stay: they are empty, and their modules hang from them."""
    for name in names:
        path = _PACKAGE + name
        if not hasattr(sys.modules[path], "__path__"):
            del sys.modules[path]
            package, module = path.rsplit(".", 1)
            delattr(sys.modules[package], module)


def make_room() -> None:
    """For a menu: let go of the pages of play, which are loaded again once it has closed."""
    pages = " ".join((PEGBOARD[1], REFEREE[1], SOLO[1])).split()
    drop([name for name in set(pages) if has(name)])
