"""A row for each kind of question. The lights, the screen, the keypad and the legend read these.

Legends get burnt into wood, so a kind keeps its hole and an option its place. Add at the ends.
"""

from cribboard.rules.cards import RANKS, SUITS
from cribboard.rules.results import DIALLED, TALLIES

if False:  # for the type checker
    from collections.abc import Sequence

# Traits: how a question is answered...
TYPED = 1  # a keypad's key only selects, and OK answers
PAGED = 4  # the keypad's Go turns its page
BUTTON_ANSWERS = 2  # a side's button is an answer in itself
# ...how it goes back...
HAS_BACK = 8  # Back is on the dial, even where there is an Undo button
ENTRY = 16  # a flurry of Undos stops once the entry is empty
CARD = 32  # the dial is on a card, which is gone once it is stepped back over
BROWSED = 64  # turning the dial enters nothing, so Undo goes straight to the last move
# ...and whether it clears when left alone.
EXPIRES = 128
# Each side's figure for the option on the dial takes the place of the pegs.
FIGURES = 256


class Kind:
    """
    `hole` names it on track 2 of a board with no screen; with 0, the pegs stay in view. `title`
    is its name in the legend.
    `page` is the function under screen/ that draws it.
    An option's place in `options` is its hole on track 1, and its key on a keypad. A menu has
    `items` instead, the flow whose ITEMS are its options.
    """

    def __init__(
        self,
        name: str,
        hole: int,
        page: str,
        options: "Sequence[str]" = (),
        traits: int = 0,
        labels: dict[str, str] | None = None,
        items: str = "",
        title: str = "",
    ) -> None:
        self.name = name
        self.hole = hole
        self.page = page
        self.options = options
        self.traits = traits
        self.labels = labels
        self.items = items
        self.title = title or name


AS_CRIB = ("crib1", "crib2", "crib3")
_PLACES = tuple([str(place) for place in range(1, 13)])
_SEATS = _PLACES[:4]
_RESULTS = TALLIES + DIALLED
_TOTALS = ("wins", "skunks", "doubles", "streak", "longest", "spread", "best")
_MENU = HAS_BACK | PAGED
_NO_YES = ("no", "yes")
_LIST = "list_pages.listing"
_SUIT_LABELS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_COUNTS = ("plain", "flush", "full-flush", "crib", "crib-flush", "afresh")
_COUNT_LABELS = {
    "plain": "no flush",
    "flush": "flush in hand",
    "full-flush": "flush with cut",
    "crib": "as the crib",
    "crib-flush": "crib, all a flush",
    "afresh": "enter it afresh",
}

PEG = Kind("peg", 0, "score_pages.pegboard", (), TYPED | EXPIRES)
SIDE = Kind("side", 0, _LIST, _SEATS[:3] + AS_CRIB, BUTTON_ANSWERS | EXPIRES)
OVER = Kind("over", 0, "result_pages.game_over", ("winner",) + _RESULTS, FIGURES | TYPED | BROWSED)
RESULTS = Kind("results", 0, "result_pages.tallies", _RESULTS, FIGURES | TYPED)
STARTER = Kind("starter", 16, "card_pages.card", RANKS, CARD)
RANK = Kind("card", 17, "card_pages.card", RANKS + ("go", "done"), CARD | ENTRY)
SUIT = Kind("suit", 18, "card_pages.suit", SUITS, ENTRY, _SUIT_LABELS)
NOBS = Kind("nobs", 19, "card_pages.nobs", _NO_YES, title="his nobs")
CLAIM = Kind("claim", 20, "card_pages.claim", (), TYPED | ENTRY)
COUNT = Kind("count", 21, "count_pages.reading", _COUNTS, TYPED | ENTRY | BROWSED, _COUNT_LABELS)
GO = Kind("go", 22, _LIST, ("yes", "no"), title="go, new count")
RENEGE = Kind("renege", 23, _LIST, ("take-back", "play-on"), labels={"play-on": "Play on"})
DEALER = Kind("dealer", 24, _LIST, _SEATS, HAS_BACK, title="which player deals")
MENU = Kind("menu", 25, _LIST, traits=_MENU, items="menu")
SETUP = Kind("setup", 26, _LIST, traits=_MENU, items="new_game", title="new game")
NUMBER = Kind("number", 27, "list_pages.number", (), TYPED)
CONFIRM = Kind("confirm", 28, _LIST, _NO_YES, title="are you sure")
CUT = Kind("cut", 29, "result_pages.cut", ("next",))
MOVES = Kind("moves", 14, _LIST, _PLACES, _MENU, title="recent moves")
MEND = Kind("mend", 15, _LIST, traits=_MENU, items="moves", title="mend the move")
WHOSE = Kind("whose", 30, _LIST, _SEATS, title="which player laid it")
NOTEBOOK = Kind("notebook", 31, _LIST, traits=_MENU, items="notebook")
GAMES = Kind("games", 32, _LIST, _PLACES[:10], _MENU, title="last ten games")
TOTALS = Kind("totals", 0, "notebook_pages.totals", _TOTALS, FIGURES | TYPED)
