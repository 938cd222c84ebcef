"""What the holes mean on a board with no screen, in words."""

from cribboard.lights.legend import FIRST_KIND_HOLE, KINDS
from cribboard.rules.setup import FORMS, SCHEMES
from cribboard.saving.preferences import COLOURS
from cribboard.ui.menu import LABELS as MENU_LABELS
from cribboard.ui.new_game import LABELS as SETUP_LABELS
from cribboard.ui.question import BACK_HOLE, OPTIONS

HOW_TO_READ = (
    "LEGEND. A violet hole on track 2 names the question. Track 1 is the dial:"
    f" its bright hole is your choice, and hole {BACK_HOLE} is Back. Track 2 also shows"
    " the cards so far (1-13), a setting's value (amber),"
    " and the count or total (white, at 30 plus the figure)."
)
_KIND_TITLES = {
    "go": "go, new count",
    "setup": "new game",
    "confirm": "end this game",
    "nobs": "his nobs",
}
_ITEM_TITLES = {
    "suit": {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"},
    "count": {"plain": "no flush", "flush": "flush in hand", "full-flush": "flush with starter"}
    | {"crib-flush": "crib with flush", "afresh": "enter afresh"},
    "dealer": {seat: f"player {seat}" for seat in OPTIONS["dealer"]},
    "menu": MENU_LABELS | {f"colour{n}": f"side {n} colour" for n in (1, 2, 3)},
    "setup": SETUP_LABELS | {f"start{n}": f"side {n} head start" for n in (1, 2, 3)},
}
_VALUES = (
    "VALUES. Scoring: 1 pegboard, 2 referee. Muggins: 1 off, 2 on. Suits: 1 if needed, 2 always.",
    "Game: " + ", ".join(f"{n} {form.name.lower()}" for n, form in enumerate(FORMS, 1)) + ".",
    "Play to: 1 is 121, 2 is 61. Dealer: 5 cuts.",
    "Points: " + ", ".join(f"{n} is {scheme[0]}" for n, scheme in enumerate(SCHEMES, 1)) + ".",
    "Colours: " + ", ".join(f"{n} {name.lower()}" for n, name in enumerate(COLOURS, 1)) + ".",
)


def lines() -> list[str]:
    """What the holes mean while a board with no screen is asking something."""
    lines = []
    for hole, kind in enumerate(KINDS, FIRST_KIND_HOLE):
        titles = _ITEM_TITLES.get(kind, {})
        options = [
            f"{at} {titles.get(option, option).lower()}"
            for at, option in enumerate(OPTIONS.get(kind, ()), 1)
        ]
        if kind in ("starter", "card"):
            options = ["1-13 ace to king", *options[13:]]
        lines.append(
            f"{hole}  {_KIND_TITLES.get(kind, kind).upper()}:  {', '.join(options) or 'the number'}"
        )
    return [*lines, " ".join(_VALUES)]
