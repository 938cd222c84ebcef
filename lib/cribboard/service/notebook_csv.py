"""The notebook as the console prints it: a row for each side."""

from cribboard.rules.cards import names
from cribboard.saving import tally

if False:  # for the type checker
    from cribboard.ui.table import Table

_HEADER = "side,name,wins,skunks,double_skunks,streak,longest_streak,spread,best_hand,best_cards"
_FIGURES = ("wins", "skunks", "doubles", "streak", "longest", "spread", "best")


def csv_lines(table: "Table") -> list[str]:
    """Nothing needs quoting, since a name starts with a letter and has no comma or quote."""
    notebook = tally.notebook(table.store)
    rows = [_HEADER + ",last_ten_scores"]
    for index, side in enumerate(notebook.sides):
        scores = [str(game[index]) if index < len(game) else "x" for game in notebook.latest]
        cells = [str(index + 1), table.side_name(index)]
        cells += [str(side.figure(name)) for name in _FIGURES]
        rows.append(
            ",".join(
                cells
                + [names(sorted(side.best_cards[:-1]) + side.best_cards[-1:]), " ".join(scores)]
            )
        )
    return rows
