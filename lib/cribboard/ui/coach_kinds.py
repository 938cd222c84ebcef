"""More of kinds.py's rows: the coach's. They need a screen, so the pegs stay in view."""

from cribboard.rules.cards import RANKS
from cribboard.ui.kinds import BY_RANK, CARD, LIST, PAUSE, TYPED, WORK, Kind

CRIB_OF = Kind("crib-of", 0, LIST, ("mine", "theirs"))
SIX = Kind("six", 0, "advice_pages.six", RANKS, CARD)
WEIGHING = Kind("weighing", 0, "advice_pages.six", (), WORK)
ADVICE = Kind("advice", 0, "advice_pages.advice", ("done", "table"), TYPED, opens=("table",))
GUESS = Kind("guess", 0, "practice_pages.guess", (), TYPED)
MARKED = Kind("marked", 0, "practice_pages.marked", ("next",))
THROW = Kind("throw", 0, "throw_pages.throw", (), TYPED | BY_RANK)
LAY = Kind("lay", 0, "held_pages.play", (), TYPED | BY_RANK)
WAITING = Kind("waiting", 0, "held_pages.play", (), WORK)
POINTS = Kind("waiting", 0, "held_pages.play", (), WORK | PAUSE)
SHUFFLING = Kind("shuffling", 0, "throw_pages.shuffling", (), WORK)
COST = Kind("cost", 0, "throw_pages.cost", ("next",))
