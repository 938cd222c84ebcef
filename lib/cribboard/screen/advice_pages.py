"""Pages for advice on the throw."""

from cribboard.rules.cards import RANKS
from cribboard.screen import font
from cribboard.screen.card_row import card_text, spread_out
from cribboard.ui.question import BACK_OPTION

if False:  # for the type checker
    from cribboard.coach.throws import Throw
    from cribboard.screen.page import Page
    from cribboard.ui.question import Question
    from cribboard.ui.table import Table

_THROWS_SHOWN = 5


def six(page: "Page", table: "Table", question: "Question") -> None:
    page.heading(question.title)
    held, selection = question.subject, question.selection
    if not question.options:
        spread_out(page, 2, held)
        return
    spread_out(page, 2, held + [RANKS.index(selection) + 1 if selection in RANKS else 0])
    page.text(4, 3 * len(held), font.UP * 2)
    hint = "Press its key" if table.build.keypad else "Dial it, then OK"
    page.centre(7, "Back" if selection and selection not in RANKS else hint)


def advice(page: "Page", table: "Table", question: "Question") -> None:
    ranked, kept, tied, crib_sign = question.subject
    if question.selection == "table":
        _table(page, ranked, tied, crib_sign)
    else:
        page.heading(question.title)
        for row, line in enumerate(_in_words(ranked[0], kept, tied, crib_sign), 1):
            page.text(row, 0, line)
        page.text(7, 0, ("Go" if table.build.keypad else "Dial") + ": table")
    page.right(7, "Back" if question.selection == BACK_OPTION else "OK: done")


def _tenths(throw: "Throw", crib_sign: int) -> tuple[float, float, float]:
    """Return what is kept, the crib and the net. They are rounded first, so that they add up."""
    net, crib = round(10 * throw.net), round(10 * crib_sign * throw.crib)
    return (net - crib) / 10, crib / 10, net / 10


def _in_words(best: "Throw", kept: list[int], tied: int, crib_sign: int) -> list[str]:
    keep, crib, _ = _tenths(best, crib_sign)
    return [
        "Throw " + " ".join([card_text(card) for card in best.cards]) + ".",
        "Keep " + " ".join([card_text(card) for card in kept]) + ",",
        f"worth about {keep:.1f}",
        "with its pegging.",
        ("Your crib adds" if crib_sign > 0 else "Their crib gets") + f" {abs(crib):.1f}.",
        "It is close." if tied > 1 else "",
    ]


def _table(page: "Page", ranked: "list[Throw]", tied: int, crib_sign: int) -> None:
    page.text(0, 0, "Throw  keep crib  net")
    best_mark = "=" if tied > 1 else font.POINTER
    for place, throw in enumerate(ranked[:_THROWS_SHOWN]):
        mark = best_mark if place < tied else " "
        names = [card_text(card) for card in throw.cards]
        page.text(1 + place, 0, mark + (" " if len("".join(names)) < 5 else "").join(names))
        keep, crib, net = _tenths(throw, crib_sign)
        page.right(1 + place, f"{keep:.1f}", 11)
        page.right(1 + place, f"{crib:+.1f}", 16)
        page.right(1 + place, f"{net:.1f}")
    page.centre(6, "= too close to call" if tied > 1 else "keep counts pegging")
