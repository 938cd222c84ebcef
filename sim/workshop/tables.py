"""`make tables`: works out lib/cribboard/coach/tables.py afresh."""

from collections.abc import Iterable
from pathlib import Path

from cribboard.coach import tables
from workshop import crib_table, pegging_table

_TEMPLATE = '''"""Written by `make tables`. Do not edit.

Each table has a byte for every two ranks, in the order A-A, A-2, 2-2, A-3 ... K-K. The first of
each two tables is for the opponent's crib, and the second for mine.
"""

# The average crib when these two are thrown, in 25ths of a point.
CRIB = (
{cribs}
)

# What holding these two adds to my lead in the play, in 100ths of a point, plus 128.
PEGGING = (
{pegging}
)
'''


def _literal(values: Iterable[float]) -> str:
    escapes = [f"\\x{round(value):02x}" for value in values]
    lines = ["".join(escapes[at : at + 13]) for at in range(0, len(escapes), 13)]
    return "\n".join(f'    b"{line}"' for line in lines) + ","


def main() -> None:
    cribs, policies = crib_table.settle()
    edges = pegging_table.fit(policies)
    text = _TEMPLATE.format(
        cribs="\n".join(_literal(25 * points for points in table.values()) for table in cribs),
        pegging="\n".join(_literal(128 + 100 * edge for edge in table.values()) for table in edges),
    )
    Path(tables.__file__).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
