"""The menu, and the results that end a game."""

from cribboard.rules import results
from cribboard.rules.moves import DEALER, PEGBOARD, REFEREE, Move
from cribboard.saving.preferences import BRIGHTNESS_STEPS, COLOURS
from cribboard.ui.new_game import new_game, switch
from cribboard.ui.question import OPTIONS, Question

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cribboard.ui.question import Asking
    from cribboard.ui.table import Table

LABELS = {
    "new": "New game",
    "mode": "Scoring",
    "colour1": "Side 1",
    "colour2": "Side 2",
    "colour3": "Side 3",
    "test": "Self-test",
}


def _menu_question(table: "Table", selection: str) -> Question:
    game, chosen = table.game, table.preferences
    options = [item for item in OPTIONS["menu"] if item != "colour3" or game.form.sides > 2]
    question = Question("menu", "Menu", options, selection)
    question.labels = LABELS
    question.values = {
        "mode": switch(game.referee, "pegboard", "referee"),
        "dealer": (table.name(game.dealer) if game.dealer >= 0 else "", game.dealer + 1),
        "muggins": switch(chosen.muggins, "off", "on"),
        "suits": switch(chosen.every_suit, "if needed", "always"),
        "brightness": (f"{chosen.brightness + 1} of {BRIGHTNESS_STEPS}", chosen.brightness + 1),
    }
    for side, colour in enumerate(chosen.colours):
        question.values[f"colour{side + 1}"] = (COLOURS[colour], colour + 1)
    return question


def menu(table: "Table", selection: str = "") -> "Asking[None]":
    item, _ = yield _menu_question(
        table, selection or ("new" if table.build.has("undo") else "undo")
    )
    game = table.game
    if item in ("undo", "test"):
        table.request = item
    elif item == "new":
        _open_new_game(table)
    elif item == "results":
        yield _browse("results", results.TALLIES[0])
    elif item == "mode" and game.referee:
        table.commit(Move(PEGBOARD))
    elif item in ("mode", "dealer"):
        seats = OPTIONS["dealer"][: game.form.players]
        question = Question("dealer", "Who deals?", seats, seats[game.next_dealer()])
        question.labels = {seat: table.name(int(seat) - 1) for seat in seats}
        seat, _ = yield question
        table.commit(Move(REFEREE if item == "mode" else DEALER, int(seat) - 1))
    else:
        _change_preference(table, item)
        table.next_menu = lambda: menu(table, item)


def _change_preference(table: "Table", item: str) -> None:
    chosen = table.preferences
    if item == "muggins":
        chosen.muggins = not chosen.muggins
    elif item == "suits":
        chosen.every_suit = not chosen.every_suit
    elif item == "brightness":
        chosen.brightness = (chosen.brightness + 1) % BRIGHTNESS_STEPS
    else:
        side, colours = int(item[-1]) - 1, chosen.colours
        colour = (colours[side] + 1) % len(COLOURS)
        while colour in colours[: table.game.form.sides]:
            colour = (colour + 1) % len(COLOURS)
        if colour in colours:  # the third side is not playing: swap with it
            colours[colours.index(colour)] = colours[side]
        colours[side] = colour
    table.store.save_preferences()
    if item != "brightness":  # which alone changes no question, so an entry can stand
        table.changed()


def game_over(table: "Table") -> "Asking[None]":
    yield _browse("over", "winner")
    _open_new_game(table)


def _browse(kind: str, first: str) -> Question:
    question = Question(kind, "Results", OPTIONS[kind], first)
    question.direct = False
    return question


def _open_new_game(table: "Table") -> None:
    setup = results.next_setup(table.game)
    table.next_menu = lambda: new_game(table, setup)
