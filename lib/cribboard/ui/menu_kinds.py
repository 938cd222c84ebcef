"""More of kinds.py's rows: those that menus and the end of a game ask."""

from cribboard.ui.kinds import FIGURES, HAS_BACK, LIST, NO_YES, PAGED, SEATS, TYPED, Kind

_MENU = HAS_BACK | PAGED
_PLACES = tuple([str(place) for place in range(1, 13)])
TALLIES = ("pegging", "hands", "cribs", "best")
DIALLED = ("margin", "biggest")
_RESULTS = TALLIES + DIALLED
_TOTALS = ("wins", "skunks", "doubles", "streak", "longest", "spread", "best")

OVER = Kind(
    "over", 0, "result_pages.game_over", ("winner",) + _RESULTS, FIGURES | TYPED, opens=_RESULTS
)
RESULTS = Kind("results", 0, "figure_pages.tallies", _RESULTS, FIGURES | TYPED)
TOTALS = Kind("totals", 0, "figure_pages.totals", _TOTALS, FIGURES | TYPED, opens=("best",))
MOVES = Kind("moves", 14, LIST, _PLACES, _MENU, title="recent moves")
MEND = Kind("mend", 15, LIST, (), _MENU, items="moves", title="mend the move")
DEALER = Kind("dealer", 24, LIST, SEATS, HAS_BACK, title="which player deals")
MENU = Kind("menu", 25, LIST, (), _MENU, items="menu")
SETUP = Kind("setup", 26, LIST, (), _MENU, items="new_game", title="new game")
NUMBER = Kind("number", 27, "number_pages.number", (), TYPED)
CONFIRM = Kind("confirm", 28, LIST, NO_YES, title="are you sure")
CUT = Kind("cut", 29, "list_pages.cut", ("next",))
NOTEBOOK = Kind("notebook", 31, LIST, (), _MENU, items="notebook")
GAMES = Kind("games", 32, LIST, _PLACES[:10], _MENU, title="last ten games")
COACH = Kind("coach", 33, LIST, (), _MENU, items="coach", title="learn and play")
