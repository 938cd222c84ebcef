"""The menu: a row for each item, and what choosing it does."""

from cribboard import modules
from cribboard.rules.moves import DEALER, PEGBOARD, REFEREE, Move
from cribboard.saving.preferences import BRIGHTNESS_STEPS, COLOURS
from cribboard.ui import kinds
from cribboard.ui.dialog import TO_SELF_TEST, TO_UNDO
from cribboard.ui.items import STAY, Item, choose
from cribboard.ui.question import Question
from cribboard.ui.table import Change

if False:  # for the type checker
    from cribboard.ui.dialog import Asking, Lead
    from cribboard.ui.table import Table


def menu(table: "Table") -> "Asking[Lead]":
    first = "new" if table.build.has("undo") else "undo"
    return choose(kinds.MENU, lambda: "Menu", ITEMS, table, first)


def _name_dealer(table: "Table", kind: str) -> "Asking[None]":
    seats = kinds.DEALER.options[: table.game.form.players]
    question = Question(kinds.DEALER, "Who deals?", seats[table.game.next_dealer()], seats)
    question.labels = {seat: table.name(player) for player, seat in enumerate(seats)}
    seat, _ = yield question
    table.commit(Move(kind, player=seats.index(seat)))


def _switch_scoring(table: "Table") -> "Asking[None]":
    if table.game.referee:
        table.commit(Move(PEGBOARD))
    else:
        yield from _name_dealer(table, REFEREE)


def _changed(table: "Table") -> "Lead":
    table.store.save_preferences()
    table.announce(Change())
    return STAY


def _toggle(table: "Table", preference: str) -> "Lead":
    setattr(table.preferences, preference, not getattr(table.preferences, preference))
    return _changed(table)


def _brighten(table: "Table") -> "Lead":
    table.preferences.brightness = (table.preferences.brightness + 1) % BRIGHTNESS_STEPS
    table.store.save_preferences()  # unannounced: it changes no question, so an entry can stand
    return STAY


def _recolour(table: "Table", side: int) -> "Lead":
    colours = table.preferences.colours
    colour = (colours[side] + 1) % len(COLOURS)
    while colour in colours[: table.game.form.sides]:
        colour = (colour + 1) % len(COLOURS)
    if colour in colours:  # the third side is not playing: swap with it
        colours[colours.index(colour)] = colours[side]
    colours[side] = colour
    return _changed(table)


def _colour_item(side: int) -> Item:
    return Item(
        f"colour{side + 1}",
        f"Side {side + 1}",
        does=lambda table: _recolour(table, side),
        values=COLOURS,
        state=lambda table: table.preferences.colours[side],
        offered=lambda table: side < table.game.form.sides,
    )


ITEMS = (
    Item("undo", does=lambda _: TO_UNDO),
    Item("new", "New game", does=lambda table: modules.load("ui.flows.new_game").after(table)),
    Item(
        "mode",
        "Scoring",
        asks=_switch_scoring,
        values=("pegboard", "referee"),
        state=lambda table: table.game.referee,
    ),
    Item(
        "dealer",
        asks=lambda table: _name_dealer(table, DEALER),
        number=lambda table: table.game.dealer + 1,
        words=lambda table: table.name(table.game.dealer) if table.game.dealer >= 0 else "",
    ),
    Item("results", asks=lambda table: modules.load("ui.flows.game_over").results_so_far(table)),
    Item(
        "muggins",
        does=lambda table: _toggle(table, "muggins"),
        values=("off", "on"),
        state=lambda table: table.preferences.muggins,
    ),
    Item(
        "suits",
        does=lambda table: _toggle(table, "every_suit"),
        values=("if needed", "always"),
        state=lambda table: table.preferences.every_suit,
    ),
    Item(
        "brightness",
        does=_brighten,
        number=lambda table: table.preferences.brightness + 1,
        words=lambda table: f"{table.preferences.brightness + 1} of {BRIGHTNESS_STEPS}",
    ),
    _colour_item(0),
    _colour_item(1),
    _colour_item(2),
    Item("test", "Self-test", does=lambda _: TO_SELF_TEST),
)
