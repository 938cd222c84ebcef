"""Cutting for the deal."""

import random

from cribboard.rules.cards import RANKS
from cribboard.ui import menu_kinds
from cribboard.ui.question import Question

if False:  # for the type checker
    from cribboard.ui.dialog import Asking, Flow, Lead
    from cribboard.ui.draft import Draft


def cut_for_deal(draft: "Draft", players: list[int]) -> "Flow":
    """The cards are drawn out here, because a flow may be run more than once."""
    pack = list(range(1, len(RANKS) + 1)) * 4
    drawn = [0] * draft.setup.form.players
    for player in players:
        drawn[player] = pack.pop(random.randrange(len(pack)))
    return lambda _: _show(draft, drawn)


def _show(draft: "Draft", drawn: list[int]) -> "Asking[Lead]":
    table, form = draft.table, draft.setup.form
    low = min([rank for rank in drawn if rank])
    lowest = [player for player in range(len(drawn)) if drawn[player] == low]
    question = Question(menu_kinds.CUT, "Low card deals", "next")
    question.cards = drawn
    question.labels = {str(at): table.side_name(at % form.sides) for at in range(len(drawn))}
    tie = len(lowest) > 1
    question.text = "A tie: cut again" if tie else table.name(lowest[0], form) + " deals"
    yield question
    if tie:
        return cut_for_deal(draft, lowest)
    draft.begin(lowest[0])
    return None
