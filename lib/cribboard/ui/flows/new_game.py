"""Setting up a game: a row for each item, and what choosing it does."""

from cribboard.rules.setup import FORMS, LONGEST_MATCH, NOBODY, SCHEMES, TARGETS
from cribboard.ui import menu_kinds
from cribboard.ui.draft import Draft
from cribboard.ui.gestures import OK
from cribboard.ui.items import STAY, Item, choose
from cribboard.ui.question import Number, Question

if False:  # for the type checker
    from cribboard.ui.dialog import Asking, Lead
    from cribboard.ui.table import Table

_DEALERS = ("player 1", "player 2", "player 3", "player 4", "cut")


def new_game(table: "Table") -> "Asking[Lead]":
    draft = Draft(table)
    repeats = () if table.game.winner == NOBODY else (OK,)  # After a win, OK twice plays again.
    return choose(menu_kinds.SETUP, draft.title, ITEMS, draft, "start", repeats)


def _start(draft: Draft) -> "Asking[Lead]":
    history = draft.table.store.history
    if (history.begun() and history.game.winner == NOBODY) or draft.ends_match():
        title = "End this match?" if draft.ends_match() else "End this game?"
        question = Question(menu_kinds.CONFIRM, title, "no")
        question.text = "Until the first move, Undo brings it back."
        answer, _ = yield question
        if answer == "no":
            return STAY
    dealer = draft.dealer()
    if dealer == NOBODY:
        from cribboard.ui.flows.cut import cut_for_deal

        dealer = yield from cut_for_deal(draft)
    return draft.begin(dealer)


def _next_form(draft: Draft) -> "Lead":
    form = FORMS[(FORMS.index(draft.setup.form) + 1) % len(FORMS)]
    return draft.change(form=form, target=draft.chosen_target or form.target)


def _next_target(draft: Draft) -> "Lead":
    draft.chosen_target = TARGETS[(TARGETS.index(draft.setup.target) + 1) % len(TARGETS)]
    return draft.change(target=draft.chosen_target)


def _next_dealer(draft: Draft) -> "Lead":
    dealer = draft.dealer() + 1
    return draft.change(dealer=dealer if dealer < draft.setup.form.players else NOBODY)


def _toggle_guests(draft: Draft) -> "Lead":
    guests = not draft.setup.guests
    return draft.change(guests=guests, guest_match=guests)


def _dealer_name(draft: Draft) -> str:
    dealer = draft.dealer()
    return _DEALERS[-1] if dealer == NOBODY else draft.table.name(dealer, draft.setup.form)


def _ask_match(draft: Draft) -> "Asking[Lead]":
    length = draft.setup.match_length
    length, _ = yield Number(menu_kinds.NUMBER, "Match to (0 is off)", 0, LONGEST_MATCH, length)
    return draft.change(match_length=length)


def _ask_head_start(draft: Draft, side: int) -> "Asking[Lead]":
    setup, title = draft.setup, draft.table.side_name(side) + " starts at"
    question = Number(menu_kinds.NUMBER, title, 0, setup.target - 1, draft.head_start(side))
    question.text = "For this game only"
    setup.start[side], _ = yield question
    return STAY


def _head_start_item(side: int) -> Item:
    return Item(
        f"start{side + 1}",
        f"Side {side + 1} from",
        title=lambda draft: draft.table.side_name(side) + " from",
        asks=lambda draft: _ask_head_start(draft, side),
        number=lambda draft: draft.head_start(side),
        offered=lambda draft: side < draft.setup.form.sides,
    )


ITEMS = (
    Item("start", asks=_start),
    Item(
        "mode",
        "Referee",
        does=lambda draft: draft.change(referee=not draft.setup.referee),
        values=("off", "on"),
        state=lambda draft: draft.setup.referee,
    ),
    Item(
        "form",
        "Game",
        does=_next_form,
        values=("2 players", "3 players", "Partners", "Five-card"),
        state=lambda draft: FORMS.index(draft.setup.form),
    ),
    Item(
        "target",
        "Play to",
        does=_next_target,
        values=[str(target) for target in TARGETS],
        state=lambda draft: TARGETS.index(draft.setup.target),
    ),
    Item(
        "dealer",
        does=_next_dealer,
        values=_DEALERS,
        state=lambda draft: draft.dealer() % len(_DEALERS),
        words=_dealer_name,
    ),
    _head_start_item(0),
    _head_start_item(1),
    _head_start_item(2),
    Item(
        "match",
        asks=_ask_match,
        number=lambda draft: draft.setup.match_length,
        words=lambda draft: f"to {draft.setup.match_length}" if draft.setup.match_length else "off",
    ),
    Item(
        "scheme",
        "Points",
        does=lambda draft: draft.change(scheme=(draft.setup.scheme + 1) % len(SCHEMES)),
        values=("1/2/4", "1/2/3", "ACC 2/3"),
        state=lambda draft: draft.setup.scheme,
        offered=lambda draft: draft.setup.match_length,
    ),
    Item(
        "guests",
        "Notebook",
        does=_toggle_guests,
        values=("counts", "guests"),
        state=lambda draft: draft.setup.guests,
    ),
)
