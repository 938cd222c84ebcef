"""Which modules are on the heap. Code is most of it, so what is not in use is dropped.

Anything that is imported inside a function, and is not named here, goes before the next flow is
loaded, or once the board is at rest. Whatever a module that is kept imports must be kept too, or it
would be on the heap twice. Each list names those imports first, so they can be loaded one by one.
"""

import gc
import sys

# The collector starts from the running module. Given the package to walk down, its stack does not
# overflow on sys.modules, which would double the pause that ends every import.
import cribboard  # noqa: F401
from cribboard.rules.setup import NOBODY

if False:  # for the type checker
    from typing import Any

    from cribboard.rules.game import Game

    Lists = tuple[str, ...]  # each of them names, with spaces between

_PACKAGE = "cribboard."
# Compiling a file takes over three times its size in heap, on top of whatever is loaded by then.
FROM_SOURCE = __file__.endswith(".py")
_LARGEST_FIRST = {  # for where the heap is fullest
    "solo_throw": "rules.deal screen.held_pages coach.throws",
    "solo_play": "coach.pegging screen.held_pages coach.laying",
}

FIRST_SCREEN = "screen screen.font screen.page hardware.oled ui.words screen.compose"
NO_SCREEN = "rules.summary ui.menu_kinds lights.legend"
KEYPAD = "ui.keys"
_FLOWS = "service service.record rules.count"
_HANDS = "ui.flows.hands"
_DEAL = "rules.play rules.deal"
_DEALT = "rules.pack ui.flows.dealt"
_PAGES = "rules.count screen.card_pages screen.count_pages"
_COACH = "screen.held_pages coach coach.chances"
# For each flow that the game itself can be in: what it needs, and what else is loaded ahead.
WAYS: "dict[str, tuple[Lists, Lists]]" = {
    "pegboard": (
        (_FLOWS, _HANDS, "ui.flows.sides ui.flows.counter ui.flows.pegboard"),
        ("screen.score_pages", _PAGES),
    ),
    "referee": ((_FLOWS, _HANDS, _DEAL, "ui.flows.referee"), (_PAGES, "screen.play_pages")),
    "solo_throw": (
        (_FLOWS, _DEAL, _DEALT, "ui.coach_kinds ui.flows.solo_throw"),
        (_COACH, "screen.throw_pages coach.tables coach.throws coach.throwing"),
    ),
    "solo_play": (
        (_FLOWS, _DEAL, _DEALT, "ui.coach_kinds ui.flows.solo_play"),
        (_COACH, "coach.pegging coach.laying"),
    ),
    "solo_show": ((_FLOWS, _HANDS, _DEAL, _DEALT, "ui.flows.solo_show"), (_PAGES,)),
    "game_over": (
        (_FLOWS, "rules.summary ui.menu_kinds ui.flows.game_over"),
        ("screen.score_pages screen.result_pages",),
    ),
}
# These are kept while they are in use, but not loaded ahead.
WIN = "lights.celebrations lights.figures screen.figure_pages"
NOTEBOOK = "rules.notebook saving.codec_games saving.codec_notebook saving.games"
COMMANDS = NOTEBOOK, "ui.keys rules.summary service.status service.log service.notebook_csv"
MENUS = "rules.summary ui.menu_kinds ui.items ui.keys screen.list_pages"

_resident: tuple[str, ...] = ()


def load(name: str) -> "Any":
    if not has(name):
        if FROM_SOURCE:
            gc.collect()
        __import__(_PACKAGE + name)
    return sys.modules[_PACKAGE + name]


def has(name: str) -> bool:
    return _PACKAGE + name in sys.modules


def loaded() -> tuple[str, ...]:
    return tuple(sys.modules)


def drop_all_but(paths: tuple[str, ...], kept: "Lists" = ()) -> None:
    """Packages stay: they are empty, and their modules hang from them."""
    unused = [path for path in sys.modules if path not in paths and path.startswith(_PACKAGE)]
    for names in kept:
        for name in names.split():
            if _PACKAGE + name in unused:
                unused.remove(_PACKAGE + name)
    for path in unused:
        if not hasattr(sys.modules[path], "__path__"):
            del sys.modules[path]
            package, module = path.rsplit(".", 1)
            delattr(sys.modules[package], module)


def settle() -> None:
    """What is loaded by now stays for good. Until this is called, so does everything."""
    global _resident
    _resident = loaded()


def keep_only(kept: "Lists") -> None:
    if _resident:
        drop_all_but(_resident, kept + ("chores ui.knobs",))


def way_of(game: "Game") -> str:
    if game.winner != NOBODY:
        return "game_over"
    if game.setup.opponent and game.deal:
        return "solo_show" if game.deal.turn == NOBODY else "solo_play"
    if game.setup.opponent:
        return "solo_throw"
    return "referee" if game.referee else "pegboard"


def in_use(game: "Game") -> str:
    """Even between deals, Undo has one ready. A game put aside may have deals to replay."""
    return _DEAL if game.referee or game.setup.opponent else ""


def _keep_the_core(game: "Game", also_kept: "Lists") -> None:
    legend = NO_SCREEN if has("lights.legend") else ""
    keep_only(also_kept + (FIRST_SCREEN, KEYPAD, in_use(game), legend))


def make_room(game: "Game") -> None:
    """Drops all that the game's own flow can do without, even its pages."""
    _keep_the_core(game, WAYS[way_of(game)][0])
    _sweep()


def _sweep() -> None:
    if _resident:
        gc.collect()  # or what is loaded next would be scattered among the garbage


def load_way(way: str) -> "Any":
    if FROM_SOURCE:
        for name in _LARGEST_FIRST.get(way, "").split():
            load(name)
    return getattr(load("ui.flows." + way), way)


def load_for_menu(flow: str, game: "Game", kept: str = MENUS) -> "Any":
    """In place of the game's own flow, and of the menu that led to it."""
    name = "ui.flows." + flow
    _keep_the_core(game, (kept, name))
    if not has(name):
        _sweep()
    return load(name)
