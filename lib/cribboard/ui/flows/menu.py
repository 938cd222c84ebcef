"""The menu: a row for each item, and what choosing it does."""

from cribboard.colours import COLOURS
from cribboard.rules.moves import DEALER, PEGBOARD, REFEREE, Move
from cribboard.rules.setup import NOBODY
from cribboard.saving.preferences import BRIGHTNESS_STEPS
from cribboard.ui import menu_kinds
from cribboard.ui.dialog import TO_SELF_TEST, TO_UNDO
from cribboard.ui.items import STAY, Item, choose
from cribboard.ui.question import Question
from cribboard.ui.table import Change

if False:  # for the type checker
    from cribboard.ui.dialog import Asking, Lead
    from cribboard.ui.table import Table


def menu(table: "Table") -> "Asking[Lead]":
    first = "new" if _at_the_table(table) else "coach"
    first = first if table.build.has("undo") else "undo"
    return choose(menu_kinds.MENU, "Menu", ITEMS, table, first)


def _name_dealer(table: "Table", kind: str) -> "Asking[None]":
    seats = menu_kinds.DEALER.options[: table.game.form.players]
    question = Question(menu_kinds.DEALER, "Who deals?", seats[table.game.next_dealer()], seats)
    question.labels = {seat: table.name(player) for player, seat in enumerate(seats)}
    seat, _ = yield question
    table.commit(Move(kind, player=seats.index(seat)))


def _switch_scoring(table: "Table") -> "Asking[Lead]":
    if not table.game.referee:
        yield from _name_dealer(table, REFEREE)
        return None
    if table.game.deal:
        question = Question(menu_kinds.CONFIRM, "Leave this deal?", "no")
        question.text = "Its points stay. The rest is yours to peg."
        answer, _ = yield question
        if answer == "no":
            return STAY
    table.commit(Move(PEGBOARD))
    return None


def _at_the_table(table: "Table") -> bool:
    """Return False in a game against the board."""
    return not table.game.setup.opponent


def _in_play(table: "Table") -> bool:
    return table.game.winner == NOBODY and _at_the_table(table)


def _laying_cards(table: "Table") -> bool:
    deal = table.game.deal
    return bool(deal and deal.turn != NOBODY and _in_play(table))


def _dealer_name(table: "Table") -> str:
    dealer = table.game.crib_holder()
    return "" if dealer == NOBODY else table.name(dealer)


def _changed(table: "Table") -> "Lead":
    table.store.save_preferences()
    table.announce(Change())
    return STAY


def _switch_item(name: str, preference: str, values: tuple[str, str], needs: str = "") -> Item:
    """Return an item for a preference that is false or true, on a build that has what it needs."""

    def switch(table: "Table") -> "Lead":
        setattr(table.preferences, preference, not getattr(table.preferences, preference))
        return _changed(table)

    return Item(
        name,
        does=switch,
        values=values,
        state=lambda table: getattr(table.preferences, preference),
        offered=lambda table: not needs or getattr(table.build, needs),
    )


def _brighten(table: "Table") -> "Lead":
    table.preferences.brightness = (table.preferences.brightness + 1) % BRIGHTNESS_STEPS
    table.store.save_preferences()  # This is not announced, so a half-made entry stands.
    return STAY


def _recolour(table: "Table", side: int) -> "Lead":
    colours = table.preferences.colours
    colour = (colours[side] + 1) % len(COLOURS)
    while colour in colours[: table.game.form.sides]:
        colour = (colour + 1) % len(COLOURS)
    if colour in colours:  # The third side is not playing, so the two swap.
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
    Item("new", "New game", opens="new_game.new_game", offered=_at_the_table),
    Item(
        "mode",
        "Referee",
        asks=_switch_scoring,
        values=("off", "on"),
        state=lambda table: table.game.referee,
        offered=_in_play,
    ),
    Item(
        "dealer",
        asks=lambda table: _name_dealer(table, DEALER),
        number=lambda table: table.game.crib_holder() + 1,
        words=_dealer_name,
        offered=lambda table: _in_play(table) and not table.game.deal,
    ),
    Item("results", opens="game_over.results_so_far"),
    _switch_item("muggins", "muggins", ("off", "on")),
    _switch_item("suits", "every_suit", ("if needed", "always")),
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
    Item("moves", opens="moves.recent_moves"),
    Item("notebook", opens="notebook.notebook", offered=_at_the_table),
    Item("coach", "Learn and play", opens="coach.coach"),
    Item(
        "peg",
        "Peg by hand",
        opens="pegboard.pegboard",
        offered=lambda table: table.game.referee and _in_play(table),
    ),
    Item("lay", "Card out of turn", opens="out_of_turn.out_of_turn", offered=_laying_cards),
    _switch_item("lights", "pegs_only", ("all", "pegs only")),
    _switch_item("sound", "silent", ("on", "off"), needs="buzzer"),
)
