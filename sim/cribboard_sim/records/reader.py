"""Reads a game record and checks it against the rules, before any control is touched."""

from dataclasses import dataclass, field
from pathlib import Path

from cribboard.rules import cards, moves
from cribboard.rules.cards import PERFECT, RuleError
from cribboard.rules.deal import ANY_CARD_FITS, Deal
from cribboard.rules.moves import Move
from cribboard.rules.setup import NOBODY, Setup
from cribboard.saving.codec import pack_move
from cribboard.saving.history import History
from cribboard.ui.dial import LARGEST_PEG
from cribboard_sim import textfile
from cribboard_sim.errors import InputError
from cribboard_sim.records import first_line, notation
from cribboard_sim.records.counting import settle_bonus
from cribboard_sim.records.notation import quoted

LARGEST_RECORD = 256 * 1024


@dataclass
class Step:
    """One line. `action` is "move", "undo", "power-cut", or "nothing" for a needless go."""

    line: int
    action: str
    move: Move | None = None
    enter: list[int] = field(default_factory=list)  # the cards that the board will ask for
    undoable: bool = False  # a record's `undo` goes back to just before such a line


@dataclass
class Record:
    name: str
    setup: Setup
    steps: list[Step]


def load(path: Path) -> Record:
    return parse(textfile.read(path, LARGEST_RECORD), str(path))


def parse(text: str, name: str = "record") -> Record:
    reader = None
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if reader and (words := notation.words(line)):
                reader.read(number, words)
            elif notation.words(line):
                reader = _Reader(first_line.setup_from(line))
        except (InputError, RuleError) as error:
            raise InputError(f"{name}: line {number}: {error}") from error
    if not reader:
        raise InputError(f"{name}: empty: {first_line.EXPECTED}")
    if reader.claim:
        raise InputError(f"{name}: line {reader.claim[0]}: no hand follows this claim")
    return Record(name, reader.history.setup, reader.steps)


class _Reader:
    def __init__(self, setup: Setup) -> None:
        self.history = History(setup)
        self.steps: list[Step] = []
        self.claim: tuple[int, int, int | None] | None = None  # line, points, caller
        self._line = 0
        self._suited: list[int] = []  # this deal's cards that the rules keep as bare ranks
        self._marks: list[tuple[int, list[int]]] = []  # where each undo goes back to

    def read(self, line: int, words: list[str]) -> None:
        self._line = line
        word, given = words[0], words[1:]
        known = {
            "peg": self._peg,
            "count": self._count,
            "starter": self._starter,
            "play": self._play,
            "go": self._go,
            "show": self._show,
            "crib": self._crib,
            "claim": self._claim,
            "dealer": self._dealer,
            "mode": self._mode,
            "undo": self._undo,
            "power-cut": self._power_cut,
        }
        if word == "game":
            raise InputError("a record holds one game")
        if word not in known:
            raise InputError(f"{quoted(word)} is not one of {', '.join(known)}")
        if self.history.game.winner != NOBODY and word not in ("undo", "power-cut", "go"):
            raise InputError("the game is over")
        if self.claim and word not in ("count", "show", "crib", "power-cut"):
            raise InputError("a claim must be followed by its count, show or crib")
        if word in ("peg", "count", "starter", "play", "show", "crib"):
            self._marks.append((len(self.history), list(self._suited)))
            first = len(self.steps)
            known[word](given)
            self.steps[first].undoable = True
        else:
            known[word](given)

    def _add(self, move: Move, enter: list[int] | None = None) -> None:
        self.history.add(pack_move(move))
        self.steps.append(Step(self._line, "move", move, enter or []))

    def _expect(self, given: list[str] | list[int], shape: str, least: int, most: int) -> None:
        if not least <= len(given) <= most:
            raise InputError(f"write `{shape}`")

    def _side(self, word: str) -> int:
        return notation.number(word, "the side", 1, self.history.game.form.sides) - 1

    def _player(self, word: str) -> int:
        return notation.number(word, "the player", 1, self.history.game.form.players) - 1

    def _deal(self) -> Deal:
        game = self.history.game
        if not game.deal:
            raise InputError(
                "the starter comes first" if game.referee else "this is a pegboard game"
            )
        return game.deal

    def _peg(self, given: list[str]) -> None:
        crib = given[2:] == ["crib"]
        self._expect(given, "peg SIDE POINTS", 2 + crib, 2 + crib)
        side, points = (
            self._side(given[0]),
            notation.number(given[1], "points", -LARGEST_PEG, LARGEST_PEG),
        )
        if crib and points <= 0:
            raise InputError("a dialled crib is at least 1. For none, write `dealer PLAYER`")
        if points:
            self._add(Move(moves.PEG, side=side, points=points, crib=crib))
        else:
            self.steps.append(Step(self._line, "nothing"))

    def _count(self, given: list[str]) -> None:
        self._expect(given, "count SIDE CARD... STARTER", 2, 20)
        hand, said = notation.cards_and_bonus([word for word in given[1:] if word != "crib"])
        cards.check_pack(hand)
        move = Move(moves.COUNT, side=self._side(given[0]), cards=hand)
        move.crib = "crib" in given
        self._add_hand(move, said, hand[:-1])

    def _starter(self, given: list[str]) -> None:
        self._expect(given, "starter CARD", 1, 1)
        self._add(Move(moves.STARTER, cards=[notation.card(given[0])]))
        self._suited = []

    def _play(self, given: list[str]) -> None:
        stands = given[-1:] == ["renege"]
        self._expect(given, "play PLAYER CARD", 2 + stands, 2 + stands)
        move = Move(moves.PLAY, player=self._player(given[0]), cards=[notation.card(given[1])])
        move.renege = stands and bool(self._deal().renege(move.player, move.cards[0]))
        self._add(move)

    def _go(self, given: list[str]) -> None:
        self._expect(given, "go PLAYER", 1, 1)
        player, game = self._player(given[0]), self.history.game
        between_deals = game.referee and not game.deal and self.history.packed
        if game.winner == NOBODY and not between_deals:
            deal = self._deal()
            count_over = not deal.count and any(deal.hands)
            if not count_over and deal.may_play(player):
                self._add(Move(moves.GO, player=player))
                return
        self.steps.append(Step(self._line, "nothing"))

    def _show(self, given: list[str]) -> None:
        self._expect(given, "show PLAYER CARD...", 1, 8)
        player, deal = self._player(given[0]), self._deal()
        self._finish_play(deal)
        if self.history.game.winner != NOBODY:
            self.claim = None
            return
        hand, said = notation.cards_and_bonus([word for word in given[1:] if word != "afresh"])
        afresh, laid = "afresh" in given, deal.hands[player]
        if not hand and (afresh or len(laid) < deal.form.hand_size):
            raise InputError(f"player {player + 1}'s cards must be given: not all were laid")
        cards.check_pack(hand)
        unlaid = hand if afresh else _unlaid(player, laid, hand)
        cards.check_pack(unlaid, deal.seen(afresh))
        self._keep_suits([card for card in hand if afresh or card not in laid], deal.seen(afresh))
        held = unlaid if afresh else _merged(laid, hand)
        move = Move(moves.SHOW, player=player, cards=[*held, deal.starter], afresh=afresh)
        self._add_hand(move, said, unlaid)

    def _finish_play(self, deal: Deal) -> None:
        """In the five-card game the show follows the first go, said or not."""
        if deal.turn != NOBODY:
            if not deal.form.five_card or deal.count <= ANY_CARD_FITS:
                raise InputError("the play is not over")
            self._add(Move(moves.GO, player=deal.able()[-1]))

    def _crib(self, given: list[str]) -> None:
        deal = self._deal()
        hand, said = notation.cards_and_bonus(given)
        self._expect(hand, "crib CARD CARD CARD CARD", 4, 4)
        cards.check_pack(hand, deal.seen())
        self._keep_suits(hand, deal.seen())
        self._add_hand(Move(moves.CRIB, cards=[*hand, deal.starter]), said, hand)

    def _keep_suits(self, hand: list[int], seen: list[int]) -> None:
        for card in hand:
            if card >> cards.SUIT_SHIFT and card in self._suited + seen:
                raise InputError(f"{cards.name(card)} is already out")
        self._suited += hand

    def _add_hand(self, move: Move, said: int, enter: list[int]) -> None:
        game, crib = self.history.game, move.crib or move.kind == moves.CRIB
        game.check_size(move, crib)
        move.bonus = settle_bonus(list(move.cards), said, crib)
        if self.claim:
            player = game.dealer if move.kind == moves.CRIB else move.player
            side = move.side if move.kind == moves.COUNT else game.side_of(player)
            _, move.claim, caller = self.claim
            move.caller = (side + 1) % game.form.sides if caller is None else caller
            if move.caller == side:
                raise InputError("a side cannot call muggins on itself")
            self.claim = None
        self._add(move, enter)

    def _claim(self, given: list[str]) -> None:
        self._expect(given, "claim POINTS [SIDE]", 1, 2)
        caller = self._side(given[1]) if given[1:] else None
        self.claim = (self._line, notation.number(given[0], "a claim", 0, PERFECT), caller)

    def _dealer(self, given: list[str]) -> None:
        self._expect(given, "dealer PLAYER", 1, 1)
        self._add(Move(moves.DEALER, player=self._player(given[0])))

    def _mode(self, given: list[str]) -> None:
        if given == ["pegboard"]:
            self._add(Move(moves.PEGBOARD))
        elif given[:1] == ["referee"] and len(given) <= 2:
            dealer = self._player(given[1]) if given[1:] else self.history.game.next_dealer()
            self._add(Move(moves.REFEREE, player=dealer))
        else:
            raise InputError("write `mode pegboard` or `mode referee [DEALER]`")

    def _undo(self, given: list[str]) -> None:
        self._expect(given, "undo", 0, 0)
        if not self._marks:
            raise InputError("there is nothing to undo")
        keep, self._suited = self._marks.pop()
        self.history.undo(len(self.history) - keep)
        self.steps.append(Step(self._line, "undo"))

    def _power_cut(self, given: list[str]) -> None:
        self._expect(given, "power-cut", 0, 0)
        self.steps.append(Step(self._line, "power-cut"))


def _unlaid(player: int, laid: list[int], hand: list[int]) -> list[int]:
    """The cards of `hand` that were not laid. Every card laid must be in it."""
    rest = list(hand)
    for card in sorted(laid if hand else (), reverse=True):  # those with a suit first
        alike = [other for other in rest if _could_be_one_card(card, other)]
        if not alike:
            remedy = "add `afresh` if it was entered wrongly"
            raise InputError(
                f"player {player + 1} laid {cards.name(card)}, which this hand lacks: {remedy}"
            )
        rest.remove(card if card in alike else alike[0])
    return rest


def _could_be_one_card(card: int, other: int) -> bool:
    """A bare rank could be that rank in any suit."""
    return card == other or card == other & cards.RANK_BITS or other == card & cards.RANK_BITS


def _merged(laid: list[int], hand: list[int]) -> list[int]:
    """The hand, with suits that only its `play` lines gave."""
    merged = list(hand or laid)
    for card in laid:
        if card not in merged and card & cards.RANK_BITS in merged:
            merged[merged.index(card & cards.RANK_BITS)] = card
    return merged
