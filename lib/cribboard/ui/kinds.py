"""A row for each kind of question. The lights, the screen, the keypad and the legend read these.

Legends get burnt into wood, so a kind keeps its hole and an option its place. Add at the ends.
The rows that play does without are in menu_kinds.py and coach_kinds.py.
"""

from cribboard.rules.cards import RANKS, SUITS

if False:  # for the type checker
    from collections.abc import Sequence

# A kind's traits add together. A flow may add more to one question.
TYPED = 1  # A keypad's key only selects, and OK answers.
BUTTON_ANSWERS = 2  # A side's button is an answer in itself.
PAGED = 4  # The keypad's Go turns its page.
HAS_BACK = 8  # Back is on the dial, even where there is an Undo button.
ENTRY = 16  # A flurry of Undos stops once the entry is empty.
CARD = 32  # The dial is on a card, which is gone once it is stepped back over.
BROWSED = 64  # Turning the dial enters nothing, so Undo goes straight to the last move.
EXPIRES = 128  # It clears when it is left alone.
FIGURES = 256  # Each side's figure for the option on the dial takes the place of the pegs.
WORK = 512  # The board answers it by itself.
BY_RANK = 1024  # Its options are cards, and a rank's key goes to the next of that rank.
READ_FIRST = 2048  # In a refereed game, the second half of a double press does not answer it.
SKIPPED_BY_INPUT = 4096  # It is only a pause, which any press or turn ends.
STOPS_AT_FIRST = 8192  # The dial does not wrap down from its first option.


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
NOBS = Kind("nobs", 19, "card_pages.nobs", NO_YES, READ_FIRST, title="his nobs")
CLAIM = Kind("claim", 20, "card_pages.claim", (), TYPED | ENTRY)
COUNT = Kind(
    "count",
    21,
    "count_pages.reading",
    _COUNTS,
    TYPED | ENTRY | BROWSED | READ_FIRST,
    labels=_COUNT_LABELS,
)
GO = Kind("go", 22, LIST, ("yes", "no"), title="go, new count")
WHOSE = Kind("whose", 30, LIST, SEATS, title="which player laid it")
