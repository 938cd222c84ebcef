"""One refereed deal, from the starter to the crib.

Each method checks everything before it changes anything, and returns its events in pegging order.
"""

from cribboard.rules.cards import RuleError, check_pack, rank_name, ranks_of, value
from cribboard.rules.moves import FOR_GO, SAYS_GO
from cribboard.rules.play import LIMIT, points_for
from cribboard.rules.setup import NOBODY

if False:  # for the type checker
    from collections.abc import Sequence

    from cribboard.rules.moves import Events
    from cribboard.rules.setup import Form

ANY_CARD_FITS = LIMIT - 10


class Deal:
    def __init__(self, form: "Form", dealer: int, starter: int) -> None:
        self.form = form
        self.dealer = dealer
        self.starter = starter
        self.hands: list[list[int]] = [[] for _ in range(form.players)]
        self.pile: list[int] = []
        self.last_pile = self.pile  # It is the pile that the latest card lies on.
        self.count = 0
        self.turn = (dealer + 1) % form.players  # NOBODY once the play is over
        self.shown: list[int] = []  # players whose hands are counted
        self.nobs_seen = False
        self.moves = 0  # the moves made since the starter
        self._any_afresh = False
        self._last = NOBODY  # who laid the latest card
        self._goes: list[tuple[int, int, int]] = []  # player, count, self.moves at the time

    def seen(self, afresh: bool = False) -> list[int]:
        """Return the cards that are out. With `afresh`, hands not yet counted are in doubt."""
        cards = [self.starter]
        for player in self.shown if afresh else range(self.form.players):
            cards += self.hands[player]
        return cards

    def after(self, player: int) -> list[int]:
        """Return every player, clockwise from the left of `player` round to that player."""
        players = self.form.players
        return [(player + step) % players for step in range(1, players + 1)]

    def to_show(self) -> int:
        """Return whose hand is counted next, or NOBODY when it is the crib's turn."""
        done = len(self.shown)
        return (self.dealer + 1 + done) % self.form.players if done < self.form.players else NOBODY

    def has_cards(self, player: int) -> bool:
        return len(self.hands[player]) < self.form.hand_size

    def next_leader(self) -> int:
        players = self.form.players
        if not self.form.five_card:
            # Not by `after`: this is called at the very bottom of the board's small stack.
            for step in range(self._last + 1, self._last + 1 + players):
                if self.has_cards(step % players):
                    return step % players
        return NOBODY

    def may_play(self, player: int) -> bool:
        """Return False when the table proves that the player has no card that fits."""
        if not self.has_cards(player):
            return False
        if self.count <= ANY_CARD_FITS:
            return True
        out = ranks_of(self.seen())
        for rank in range(LIMIT - self.count, 0, -1):
            if out.count(rank) < 4:
                return self.renege(player, rank) is None
        return False

    def able(self) -> list[int]:
        """Return who may still play in this count, starting with the player whose turn it is."""
        return [player for player in self.after(self.turn - 1) if self.may_play(player)]

    def renege(self, player: int, card: int) -> tuple[int, int] | None:
        """If the player said go while `card` fitted, return the count then and the moves since."""
        for who, count, moves in self._goes:
            if who == player and count + value(card) <= LIMIT:
                return count, self.moves - moves
        return None

    def lowest_go(self, player: int) -> int:
        """Return the lowest count at which the player has said go, or 0."""
        return min([count for who, count, _ in self._goes if who == player] or [0])

    def fits(self, card: int) -> bool:
        return self.count + value(card) <= LIMIT

    def check_card(self, player: int, card: int) -> None:
        if self.turn == NOBODY:
            raise RuleError("the play is over")
        if not self.has_cards(player):
            raise RuleError("{} has no cards left", player)
        check_pack((card,), self.seen())
        if not self.fits(card):
            if player != self.next_leader():
                raise RuleError(f"{rank_name(card)} makes {self.count + value(card)}, past 31")
        elif player != self.turn and self.count <= ANY_CARD_FITS:
            raise RuleError("it is {}'s turn", self.turn)

    def lay(self, player: int, card: int, despite_renege: bool) -> "Events":
        self.check_card(player, card)
        renege = self.renege(player, card)
        if renege and not despite_renege:
            raise RuleError(f"renege: {{}} said go at {renege[0]} with {rank_name(card)}", player)

        events: Events = []
        if renege:
            self._goes = [go for go in self._goes if go[0] != player]
        if not self.fits(card):
            while self.count:
                self._say_go(events)
        elif not renege:
            while self.turn != player:
                self._say_go(events)

        self.hands[player].append(card)
        self.pile.append(card)
        self.last_pile = self.pile
        self.count += value(card)
        self._last = player
        for reason, points in points_for(self.pile):
            events.append((player, points, reason))
        self._pass_turn(player, events)
        self.moves += 1
        return events

    def go(self, player: int) -> "Events":
        """A go out of turn implies one from each player before."""
        if self.turn == NOBODY or not self.may_play(player):
            raise RuleError("{} has no go to say", player)
        if self.count <= ANY_CARD_FITS:
            raise RuleError(f"no go at {self.count}: any card fits")
        events: Events = []
        while self.turn != player:
            self._say_go(events)
        self._say_go(events)
        self.moves += 1
        return events

    def check_due(self, player: int) -> None:
        """Check that this player's hand is counted next, or with NOBODY that the crib is."""
        due = self.to_show()
        if player != due == NOBODY:
            raise RuleError("the crib is counted next")
        if player != due:
            raise RuleError("{}'s hand is counted next", due)

    def show(self, player: int, hand: "Sequence[int]", afresh: bool) -> None:
        """Take the hand whose turn it is to be counted."""
        self.check_due(player)
        unlaid = ranks_of(hand)
        if afresh:
            check_pack(unlaid, self.seen(True))
            self.hands[player], self._any_afresh = unlaid, True
        else:
            for rank in ranks_of(self.hands[player]):
                if rank not in unlaid:
                    raise RuleError(f"{{}} laid {rank_name(rank)}, which this hand lacks", player)
                unlaid.remove(rank)
            # After a hand entered afresh, even cards that were laid may not fit the pack.
            if self._any_afresh:
                check_pack(ranks_of(hand), self.seen(True))
            check_pack(unlaid, self.seen())
            self.hands[player] += unlaid
        self.shown.append(player)

    def _say_go(self, events: "Events") -> None:
        self._goes.append((self.turn, self.count, self.moves))
        events.append((self.turn, 0, SAYS_GO))
        self._pass_turn(self.turn, events)

    def _pass_turn(self, player: int, events: "Events") -> None:
        if self.count < LIMIT:
            players = self.form.players
            for step in range(player + 1, player + 1 + players):
                other = step % players
                if self.may_play(other):
                    self.turn = other
                    return
            all_laid = len(self.seen()) > self.form.players * self.form.hand_size
            events.append((self._last, 1, "last card" if all_laid else FOR_GO))
        self.turn = self.next_leader()
        self.pile = []
        self.count = 0
