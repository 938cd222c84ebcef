"""A row for each kind of question. The lights, the screen, the keypad and the legend read these.

Legends get burnt into wood, so a kind keeps its hole and an option its place. Add at the ends.
The rows that play does without are in menu_kinds.py and coach_kinds.py.
"""

from cribboard.rules.cards import RANKS, SUITS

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
WORK = 512  # the board answers it by itself
BY_RANK = 1024  # its options are cards, and a rank's key goes to the next of that rank


class Kind:
    """
    `hole` names it on track 2 of a board with no screen; with 0, the pegs stay in view. `title`
    is its name in the legend, if `name` will not do, and `labels` has its options' words.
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
        *,
        title: str = "",
        labels: dict[str, str] | None = None,
        items: str = "",
    ) -> None:
        self.name = name
        self.hole = hole
        self.page = page
        self.options = options
        self.traits = traits
        self.title = title
        self.labels = labels or {}
        self.items = items


LIST = "list_pages.listing"
SEATS = ("1", "2", "3", "4")
NO_YES = ("no", "yes")
AS_CRIB = ("crib1", "crib2", "crib3")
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
SIDE = Kind("side", 0, LIST, SEATS[:3] + AS_CRIB, BUTTON_ANSWERS | EXPIRES)
STARTER = Kind("starter", 16, "card_pages.entry", RANKS, CARD)
RANK = Kind("card", 17, "card_pages.entry", RANKS + ("go", "done"), CARD | ENTRY)
SUIT = Kind("suit", 18, "card_pages.suit", SUITS, ENTRY, labels=_SUIT_LABELS)
NOBS = Kind("nobs", 19, "card_pages.nobs", NO_YES, title="his nobs")
CLAIM = Kind("claim", 20, "card_pages.claim", (), TYPED | ENTRY)
COUNT = Kind(
    "count", 21, "count_pages.reading", _COUNTS, TYPED | ENTRY | BROWSED, labels=_COUNT_LABELS
)
GO = Kind("go", 22, LIST, ("yes", "no"), title="go, new count")
WHOSE = Kind("whose", 30, LIST, SEATS, title="which player laid it")
