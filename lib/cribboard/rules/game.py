"""One game, pegged by hand or refereed: the state that its moves lead to."""

from cribboard.rules import moves
from cribboard.rules.cards import JACK, RANK_BITS, RuleError, check_pack, ranks_of
from cribboard.rules.count import NOBS, possible_bonuses
from cribboard.rules.deal import Deal
from cribboard.rules.setup import CRIB_SIZE, NOBODY

if False:  # for the type checker
    from cribboard.rules.moves import Events, Move
    from cribboard.rules.setup import Setup

_FOR_LAST = 3
_LONGEST_DEAL = 60  # A deal cannot be compacted, so it may have only this many moves.
LARGEST_TALLY = 255  # Pegging back would otherwise let a tally outgrow its byte.
_LONG_AGO = LARGEST_TALLY


class Side:
    def __init__(self, score: int) -> None:
        self.score = score
        self.back = 0  # the back peg's hole
        self.hands = 0
        self.cribs = 0
        self.biggest = 0  # the most that it has pegged at once
        self.best = 0
        self.best_cards: list[int] = []


class Game:
    def __init__(self, setup: "Setup") -> None:
        self.setup = setup
        self.form = setup.form
        self.referee = setup.referee
        self.dealer = setup.dealer
        self.since_deal = _LONG_AGO  # points pegged since a player said whose deal it is
        self.deal: Deal | None = None
        self.winner = NOBODY
        self.events: Events = []  # what the latest move did
        self.deal_left_unfinished = False
        self._open()

    def scores(self) -> list[int]:
        return [side.score for side in self.sides]

    def side_of(self, player: int) -> int:
        return player % self.form.sides

    def deal_is_kept_up(self) -> bool:
        """Return False unless the deal was passed within the points that one is likely to give."""
        a_deal = 30 if self.form.five_card else 10 + 15 * self.form.players
        return self.referee or self.since_deal <= a_deal

    def nothing_scored(self) -> bool:
        start = sum(self.setup.start[: self.form.sides]) + _FOR_LAST * self.form.five_card
        return sum(self.scores()) == start

    def crib_holder(self) -> int:
        """Return the dealer, or NOBODY if the deal may have passed unseen."""
        return self.dealer if self.deal_is_kept_up() or self.nothing_scored() else NOBODY

    def next_of_side(self, side: int, player: int) -> int:
        """Return that side's first player, going clockwise from `player`."""
        return (player + (side - player) % self.form.sides) % self.form.players

    def next_dealer(self) -> int:
        """Return who should deal if the referee takes over now."""
        return (max(self.dealer, 0) + self.deal_left_unfinished) % self.form.players

    def three_for_last_can_move(self) -> bool:
        """Return True in a five-card game in which nothing else has been pegged."""
        if not self.form.five_card:
            return False
        scores = self.scores()
        scores[1 - self.dealer] -= _FOR_LAST
        return not self.deal and scores == self.setup.start[:2]

    def apply(self, move: "Move") -> None:
        """Make the move, or raise RuleError and change nothing."""
        kind = move.kind
        if self.winner != NOBODY:
            raise RuleError("the game is over")
        if move.side >= self.form.sides:
            raise RuleError(f"this game has no side {move.side + 1}")
        if move.player >= self.form.players:
            raise RuleError(f"this game has no player {move.player + 1}")
        if kind in moves.ARRANGEMENTS:
            self._arrange(move)
        elif kind == moves.PEG and not (self.referee and move.crib):
            self._peg_by_hand(move)
        elif (kind in moves.BY_SIDE) == self.referee:
            raise RuleError("the referee is scoring" if self.referee else "this is a pegboard game")
        elif kind == moves.COUNT:
            self._check_hand(move, move.crib)
            self._peg_hand(move, move.side, move.crib)
        else:
            self._referee(move)
        if move.crib and kind in moves.BY_SIDE:
            dealt = self.next_of_side(move.side, max(self.dealer, 0))
            self.dealer, self.since_deal = (dealt + 1) % self.form.players, 0

    def resume(self, referee: bool, dealer: int, deal_left_unfinished: bool, since: int) -> None:
        """Take up a game between deals, once its sides are filled in."""
        self.referee, self.dealer, self.since_deal = referee, dealer, since
        self.deal_left_unfinished = deal_left_unfinished
        scores, target = self.scores(), self.setup.target
        self.winner, self.events = scores.index(target) if target in scores else NOBODY, []

    def _peg_by_hand(self, move: "Move") -> None:
        if not max(move.points, -self.sides[move.side].score):
            raise RuleError("there is nothing to peg back")
        if self.deal:
            if self.deal.moves >= _LONGEST_DEAL:
                raise RuleError("too many pegs in one deal: use the pegboard")
            self.deal.moves += 1
        self._peg([(move.side, move.points, moves.FOR_CRIB if move.crib else "")])

    def _open(self) -> None:
        self.sides = [Side(self.setup.start[side]) for side in range(self.form.sides)]
        if self.form.five_card:
            self._peg([(1 - self.dealer, _FOR_LAST, "for last")])

    def _arrange(self, move: "Move") -> None:
        if move.kind == moves.DEALER:
            if self.deal:
                raise RuleError("the deal has begun")
        elif self.referee == (move.kind == moves.REFEREE):
            raise RuleError("the board is in that mode already")
        else:
            self.referee = not self.referee
        self.events, self.since_deal = [], _LONG_AGO
        if move.kind != moves.PEGBOARD:
            self.since_deal = 0
            # Three for last belongs to the first non-dealer, whoever that turns out to be.
            reopen = self.three_for_last_can_move() and not move.late
            self.dealer = move.player
            if reopen:
                self._open()
        self.deal_left_unfinished = self.deal is not None
        self.deal = None

    def _referee(self, move: "Move") -> None:
        deal = self.deal
        if move.kind == moves.STARTER:
            if deal:
                raise RuleError("this deal has its starter")
            self.deal = Deal(self.form, self.dealer, move.cards[0])
            self._peg([(self.dealer, 2, "heels")] if move.cards[0] & RANK_BITS == JACK else [])
        elif not deal:
            raise RuleError("the starter comes first")
        elif move.kind == moves.PLAY:
            self._peg(deal.lay(move.player, move.cards[0], move.renege))
        elif move.kind == moves.GO:
            self._peg(deal.go(move.player))
        elif deal.turn != NOBODY:
            raise RuleError("the play is not over")
        else:
            self._show(deal, move)

    def _show(self, deal: Deal, move: "Move") -> None:
        crib = move.kind == moves.CRIB
        if crib:
            deal.check_due(NOBODY)
        self._check_hand(move, crib)
        if move.bonus & NOBS and deal.nobs_seen:
            raise RuleError("his nobs is already out")
        if crib:
            check_pack(ranks_of(move.cards[:-1]), deal.seen())
            self.deal = None
            self.dealer = (deal.dealer + 1) % self.form.players
        else:
            deal.show(move.player, move.cards[:-1], move.afresh)
            deal.nobs_seen = deal.nobs_seen or bool(move.bonus & NOBS)
        self._peg_hand(move, deal.dealer if crib else move.player, crib)

    def check_size(self, move: "Move", crib: bool) -> None:
        size = CRIB_SIZE if crib else self.form.hand_size
        if len(move.cards) != size + 1:
            raise RuleError(f"a {'crib' if crib else 'hand'} in this game has {size} cards")

    def _check_hand(self, move: "Move", crib: bool) -> None:
        self.check_size(move, crib)
        ranks = ranks_of(move.cards)
        if ranks.count(ranks[0]) > 4:
            check_pack(ranks)
        if move.bonus and move.bonus not in possible_bonuses(ranks, crib):
            raise RuleError("these cards cannot make that flush or nobs")
        if move.claim is not None and move.caller >= self.form.sides:
            raise RuleError(f"this game has no side {move.caller + 1}")

    def _peg_hand(self, move: "Move", player: int, crib: bool) -> None:
        worth = move.worth()
        points = moves.claimed(worth, move.claim)
        events = [(player, points, moves.FOR_CRIB if crib else moves.FOR_HAND)]
        if points < worth:
            events.append((move.caller, worth - points, moves.FOR_MUGGINS))
        side = self.sides[self.side_of(player)]
        if worth > side.best:
            side.best, side.best_cards = worth, ranks_of(move.cards)
        self._peg(events)

    def _peg(self, events: "Events") -> None:
        """Peg in order until someone is out. A side's points from one move are one leapfrog."""
        self.events = []
        moved = []
        for event in events:
            self.events.append(event)
            player, points, reason = event
            side = self.sides[player % self.form.sides]
            before = side.score
            side.score = min(max(before + points, 0), self.setup.target)
            if points > 0 and side not in moved:
                side.back = before
                moved.append(side)
            side.back = min(side.back, side.score)
            side.biggest = max(side.biggest, side.score - before)
            if self.since_deal < _LONG_AGO:
                self.since_deal = min(max(self.since_deal + side.score - before, 0), _LONG_AGO)
            if reason == moves.FOR_CRIB:
                side.cribs = min(side.cribs + side.score - before, LARGEST_TALLY)
            elif reason in (moves.FOR_HAND, moves.FOR_MUGGINS):
                side.hands = min(side.hands + side.score - before, LARGEST_TALLY)
            if side.score == self.setup.target:
                self.winner = self.side_of(player)
                return
