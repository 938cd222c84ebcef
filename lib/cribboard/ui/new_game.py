"""Setting up a game, and cutting for the deal."""

import random

from cribboard.rules.cards import RANKS
from cribboard.rules.setup import FORMS, LONGEST_MATCH, MOST_SIDES, NOBODY, SCHEMES, TARGETS
from cribboard.ui.question import OPTIONS, Number, Question

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cribboard.rules.setup import Setup
    from cribboard.ui.question import Asking
    from cribboard.ui.table import Table

LABELS = {"mode": "Scoring", "form": "Game", "target": "Play to", "scheme": "Points"}


def switch(on: bool, when_off: str, when_on: str) -> tuple[str, int]:
    return (when_on, 2) if on else (when_off, 1)


def _ends_match(table: "Table", setup: "Setup") -> bool:
    old = table.game.setup
    changed = (setup.form, setup.match_length) != (old.form, old.match_length)
    return changed and any(setup.standing)


def _setup_question(table: "Table", setup: "Setup", selection: str) -> Question:
    question = Question("setup", "New game", OPTIONS["setup"], selection)
    question.labels = dict(LABELS)
    cut = setup.dealer == NOBODY
    question.values = {
        "mode": switch(setup.referee, "pegboard", "referee"),
        "form": (setup.form.name, FORMS.index(setup.form) + 1),
        "target": switch(setup.target == 61, "121", "61"),
        "dealer": ("cut", 5) if cut else (table.name(setup.dealer, setup.form), setup.dealer + 1),
        "match": (f"to {setup.match_length}" if setup.match_length else "off", setup.match_length),
        "scheme": (SCHEMES[setup.scheme][0], setup.scheme + 1),
    }
    for side in range(MOST_SIDES):
        item = f"start{side + 1}"
        question.labels[item] = table.side_name(side) + " from"
        question.values[item] = (str(setup.start[side]), setup.start[side])
        if side >= setup.form.sides:
            question.options.remove(item)
    if not setup.match_length:
        question.options.remove("scheme")
    if any(setup.standing) and not _ends_match(table, setup):
        question.title = "Match " + "-".join([str(n) for n in setup.standing[: setup.form.sides]])
    return question


def new_game(table: "Table", setup: "Setup", selection: str = "start") -> "Asking[None]":
    item, _ = yield _setup_question(table, setup, selection)
    if item == "start":
        game = table.game
        begun = game.winner == NOBODY and (table.store.history.packed or any(game.setup.start))
        if begun or _ends_match(table, setup):
            title = "End this match?" if _ends_match(table, setup) else "End this game?"
            question = Question("confirm", title, ("no", "yes"), "no")
            question.text = "It cannot be brought back."
            answer, _ = yield question
            if answer == "no":
                return
        if setup.dealer == NOBODY:
            _cut_next(table, setup, list(range(setup.form.players)))
        else:
            _start(table, setup)
        return

    if item == "match":
        question = Number("number", "Match to (0 is off)", 0, LONGEST_MATCH, setup.match_length)
        setup.match_length, _ = yield question
    elif item.startswith("start"):
        side = int(item[-1]) - 1
        title = table.side_name(side) + " starts at"
        setup.start[side], _ = yield Number("number", title, 0, setup.target - 1, setup.start[side])
    else:
        _cycle(setup, item)
    table.next_menu = lambda: new_game(table, setup, item)


def _cycle(setup: "Setup", item: str) -> None:
    if item == "mode":
        setup.referee = not setup.referee
    elif item == "form":
        setup.form = FORMS[(FORMS.index(setup.form) + 1) % len(FORMS)]
        setup.target = setup.form.target
        setup.dealer = min(setup.dealer, setup.form.players - 1)
    elif item == "target":
        setup.target = TARGETS[setup.target == TARGETS[0]]
    elif item == "dealer":
        setup.dealer = setup.dealer + 1 if setup.dealer + 1 < setup.form.players else NOBODY
    else:
        setup.scheme = (setup.scheme + 1) % len(SCHEMES)
    for side in range(MOST_SIDES):
        if setup.start[side] >= setup.target or side >= setup.form.sides:
            setup.start[side] = 0


def _cut_next(table: "Table", setup: "Setup", players: list[int]) -> None:
    """The cards are drawn out here, because a flow may be run more than once."""
    pack = list(range(1, len(RANKS) + 1)) * 4
    drawn = [0] * setup.form.players
    for player in players:
        drawn[player] = pack.pop(random.randrange(len(pack)))
    table.next_menu = lambda: _cut(table, setup, drawn)


def _cut(table: "Table", setup: "Setup", drawn: list[int]) -> "Asking[None]":
    low = min([rank for rank in drawn if rank])
    lowest = [player for player in range(len(drawn)) if drawn[player] == low]
    question = Question("cut", "Low card deals", ("next",), "next")
    question.cards = drawn
    question.labels = {str(at): table.side_name(at % setup.form.sides) for at in range(len(drawn))}
    tie = len(lowest) > 1
    question.text = "A tie: cut again" if tie else table.name(lowest[0], setup.form) + " deals"
    yield question
    if tie:
        _cut_next(table, setup, lowest)
    else:
        setup.dealer = lowest[0]
        _start(table, setup)


def _start(table: "Table", setup: "Setup") -> None:
    if _ends_match(table, setup):
        setup.standing = [0] * MOST_SIDES
    table.store.new_game(setup)
    table.changed()
