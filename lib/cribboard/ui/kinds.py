"""A row for each kind of question. The lights, the screen, the keypad and the legend read these.

Legends get burnt into wood, so a kind keeps its hole and an option its place. Add at the ends.
The rows that play does without are in menu_kinds.py and coach_kinds.py.
"""

from cribboard.rules.cards import RANKS, SUITS

if False:  # for the type checker
    from collections.abc import Sequence

# A kind's traits add together.
TYPED = 1  # A keypad's key only selects, and OK answers.
PAGED = 2  # The keypad's Go turns its page.
HAS_BACK = 4  # Back is on the dial, even where there is an Undo button.
ENTRY = 8  # A flurry of Undos stops once the entry is empty.
CARD = 16  # The dial is on a card, which is gone once it is stepped back over.
FIGURES = 32  # Each side's figure for the option on the dial takes the place of the pegs.
WORK = 64  # The board answers it by itself.
PAUSE = 128  # Any press or turn cuts that work short.
BY_RANK = 256  # Its options are cards, and a rank's key goes to the next of that rank.


class Kind:
    """`hole` names it on track 2 of a board with no screen. With 0, the pegs stay in view.

    `page` is the function under screen/ that draws it. An option's place in `options` is its hole
    on track 1, and its key on a keypad.
    """

    # Few kinds have these, and a default that is kept here takes no heap in the others.
    title = ""  # its name in the legend, if `name` will not do
    labels: dict[str, str] = {}  # its options' words
    items = ""  # for a menu, the flow whose ITEMS are its options
    opens: "Sequence[str]" = ()  # options that open a page of their own, which Undo closes

    def __init__(
        self,
        name: str,
        hole: int,
        page: str,
        options: "Sequence[str]" = (),
        traits: int = 0,
        **details: object,
    ) -> None:
        self.name = name
        self.hole = hole
        self.page = page
        self.options = options
        self.traits = traits
        for detail in details:
            getattr(self, detail)  # A misspelt name raises here.
            setattr(self, detail, details[detail])


LIST = "list_pages.listing"
SEATS = ("1", "2", "3", "4")
NO_YES = ("no", "yes")
AS_CRIB = ("crib1", "crib2", "crib3")
CRIB_OPTIONS = ("crib", "crib-flush")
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

PEG = Kind("peg", 0, "score_pages.pegboard", (), TYPED)
SIDE = Kind("side", 0, "side_pages.sides", SEATS[:3] + AS_CRIB)
STARTER = Kind("starter", 16, "card_pages.entry", RANKS, CARD)
RANK = Kind("card", 17, "card_pages.entry", RANKS + ("go", "done"), CARD | ENTRY)
SUIT = Kind("suit", 18, "card_pages.suit", SUITS, ENTRY, labels=_SUIT_LABELS)
NOBS = Kind("nobs", 19, "card_pages.nobs", NO_YES, title="his nobs")
CLAIM = Kind("claim", 20, "card_pages.claim", (), TYPED | ENTRY)
COUNT = Kind(
    "count",
    21,
    "count_pages.reading",
    _COUNTS,
    TYPED | ENTRY,
    labels=_COUNT_LABELS,
    opens=("afresh",),
)
GO = Kind("go", 22, LIST, ("yes", "no"), title="go, new count")
RENEGE = Kind("renege", 23, LIST, ("take-back", "play-on"), labels={"play-on": "Play on"})
WHOSE = Kind("whose", 30, LIST, SEATS, title="which player laid it")
