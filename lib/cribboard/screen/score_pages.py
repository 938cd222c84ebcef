"""The pegboard's page, which leads with the score."""

from cribboard.rules import results
from cribboard.rules.setup import NOBODY
from cribboard.screen.page import COLUMNS, short, wrap
from cribboard.ui import words

if False:  # for the type checker
    from cribboard.screen.page import Page
    from cribboard.ui.question import Question
    from cribboard.ui.table import Table


def three_columns(page: "Page", row: int, texts: list[str]) -> None:
    for side, text in enumerate(texts):
        text = short(text, 6)
        page.text(row, 7 * side + (7 - len(text)) // 2, text)


def names_and_scores(page: "Page", table: "Table", large: bool) -> None:
    """These take three rows, or five for two sides in large figures."""
    scores = [str(score) for score in table.game.scores()]
    names = [table.side_name(side) for side in range(len(scores))]
    if len(scores) > 2:
        three_columns(page, 0, names)
    for side, score in enumerate(scores):
        if len(scores) > 2:
            page.medium(1, 7 * side + 3 - len(score), score)
            continue
        page.text(0, side * (COLUMNS - len(names[side])), names[side])
        if large:
            page.large(1, side * (COLUMNS - 3 * len(score)), int(score))
        else:
            page.medium(1, side * (COLUMNS - 2 * len(score)), score)


def pegboard(page: "Page", table: "Table", question: "Question") -> None:
    _scores_and_match(page, table)
    page.unsaved_row = 5
    _pegging_hint(page, table, question)


def _scores_and_match(page: "Page", table: "Table") -> None:
    game = table.game
    names_and_scores(page, table, large=True)
    cribs, match = (
        [words.crib_mark(table, side) for side in range(game.form.sides)],
        words.match_line(game),
    )
    if game.form.sides == 2:
        page.text(5, 0, cribs[0])
        page.right(5, cribs[1])
        margin = (COLUMNS - len(match)) // 2
        if margin <= 4 and any(cribs):  # A centred match would run into the word "crib".
            margin = 5 if cribs[0] else 0
        page.text(5, margin, match)
    else:
        three_columns(page, 3, cribs)
        page.centre(4, match and "Match " + match)
        three_columns(page, 5, [f"{spread:+d}" for spread in results.spread(game) if match])


def _pegging_hint(page: "Page", table: "Table", question: "Question") -> None:
    game, lacking = table.game, len(table.sides_without_buttons())
    buttons, a_knob_each = lacking < game.form.sides, len(table.build.knobs) > 1
    if a_knob_each and not question.untouched():
        for side, points in enumerate(question.ghosts()):
            figure = f"{points:+d}" if points else ""
            page.medium(6, side * (COLUMNS - 2 * len(figure)), figure)
        page.centre(7, "push")
    elif question.selection:
        page.medium(6, 0, f"{question.selection:+d}")
        page.right(6, "now press")
        if buttons:
            page.right(7, "yours, or OK" if lacking else "your button")
        else:
            page.right(7, "OK")
    else:
        how = "Type" if table.build.keypad else "Dial"
        how += ", then your side" if buttons else ", then press OK"
        how = "Turn yours, then push" if a_knob_each else how
        news = words.news(table)
        if question.title:
            lines = [question.title, how]
        elif not (
            table.store.history.packed or table.change.undone or game.crib_holder() == NOBODY
        ):
            lines = [table.name(game.dealer) + " deals", news or how]
        else:
            lines = wrap(news)[:2] if news else [how, "OK counts  Hold: menu"]
        for offset, line in enumerate(lines):
            page.centre(6 + offset, line)
