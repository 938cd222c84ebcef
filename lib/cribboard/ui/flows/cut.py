"""Cutting for the deal."""

from cribboard.rules import pack
from cribboard.rules.cards import ranks_of
from cribboard.ui import menu_kinds
from cribboard.ui.question import Question

if False:  # for the type checker
    from cribboard.ui.dialog import Asking
    from cribboard.ui.draft import Draft


def cut_for_deal(draft: "Draft") -> "Asking[int]":
    """Return who deals. The cards follow from the draft, because a flow may be run again."""
    table, form = draft.table, draft.setup.form
    lowest, cuts = list(range(form.players)), 0
    while len(lowest) > 1:
        ranks = ranks_of(pack.drawn(draft.seed, cuts, form.players))
        drawn = [rank if player in lowest else 0 for player, rank in enumerate(ranks)]
        low = min([ranks[player] for player in lowest])
        lowest, cuts = [player for player in lowest if ranks[player] == low], cuts + 1
        question = Question(menu_kinds.CUT, "Low card deals", "next")
        question.cards = drawn
        question.labels = {str(at): table.side_name(at % form.sides) for at in range(len(drawn))}
        tie = len(lowest) > 1
        question.text = "A tie: cut again" if tie else table.name(lowest[0], form) + " deals"
        yield question
    return lowest[0]
