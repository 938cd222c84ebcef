"""A second referee that shares nothing with the firmware.

It sees every hand, so it infers nothing, and it scores by trying every set of cards.
"""

from itertools import combinations

FORMS = {
    "two": (2, "six-card"),
    "three": (3, "six-card"),
    "partners": (4, "six-card"),
    "five-card": (2, "five-card"),
}


def pips(cards):
    return sum(min(rank, 10) for rank, _ in cards)


def is_run(cards):
    ranks = sorted(rank for rank, _ in cards)
    return ranks == list(range(ranks[0], ranks[0] + len(ranks)))


def hand_points(hand, starter, crib):
    cards = [*hand, starter]
    sets = [chosen for size in range(2, 6) for chosen in combinations(cards, size)]
    points = sum(2 for chosen in sets if pips(chosen) == 15)
    points += sum(2 for a, b in combinations(cards, 2) if a[0] == b[0])
    runs = [len(chosen) for chosen in sets if len(chosen) > 2 and is_run(chosen)]
    points += sum(length for length in runs if length == max(runs))
    if len({suit for _, suit in cards}) == 1:
        points += len(cards)
    elif len({suit for _, suit in hand}) == 1 and not crib:
        points += len(hand)
    return points + ((11, starter[1]) in hand)


def play_points(pile):
    tails = [pile[-size:] for size in range(1, len(pile) + 1)]
    alike = max(len(tail) for tail in tails if len({rank for rank, _ in tail}) == 1)
    run = max((len(tail) for tail in tails[2:] if is_run(tail)), default=0)
    return 2 * (pips(pile) in (15, 31)) + (0, 0, 2, 6, 12)[alike] + run


def written(cards):
    return " ".join("A23456789TJQK"[rank - 1] + suit for rank, suit in cards)


class _Out(Exception):
    pass


class RandomGame:
    """`lines` is its record, and `scores_after[n]` the score once line n's points are in."""

    def __init__(self, chance, form, target=121, head_starts=False, forgets=0.3):
        self.chance, self.target, self.forgets = chance, target, forgets
        self.players, kind = FORMS[form]
        self.five_card = kind == "five-card"
        sides = 3 if self.players == 3 else 2
        self.scores = [chance.randrange(target - 4) * head_starts for _ in range(sides)]
        self.dealer = chance.randrange(self.players)
        start = ",".join(map(str, self.scores))
        self.lines = [f"game referee players={self.players} form={kind} target={target}"]
        self.lines[0] += f" dealer={self.dealer + 1} start={start}"
        self.scores_after = {}
        self.winner = self.ended_in = None
        try:
            self._peg(1 - self.dealer, 3 * self.five_card, "start")
            while True:
                self._deal()
                self.dealer = (self.dealer + 1) % self.players
        except _Out:
            self.text = "\n".join(self.lines)

    def skunks(self):
        short = [self.target - score for score in self.scores]
        return [(by >= 31) + (by >= 61 and self.target == 121) for by in short]

    def _peg(self, player, points, where):
        side = player % len(self.scores)
        self.scores[side] = min(self.scores[side] + points, self.target)
        if self.scores[side] == self.target:
            self.winner, self.ended_in = side + 1, where
            raise _Out

    def _line(self, text, player, points, where):
        self.lines.append(text)
        self._peg(player, points, where)
        if where != "play":  # in the play, the board may peg a go before it is said
            self.scores_after[len(self.lines)] = list(self.scores)

    def _deal(self):
        ranks = self.chance.choice([range(1, 14)] * 4 + [range(1, 8), (1, 5, 9, 10, 11, 12)])
        pack = [(rank, suit) for rank in ranks for suit in "CDHS"]
        self.chance.shuffle(pack)
        if self.chance.random() < 0.15:
            pack.sort(key=lambda card: card[1])  # plenty of flushes
        hands = [[pack.pop() for _ in range(4 - self.five_card)] for _ in range(self.players)]
        crib, starter = [pack.pop() for _ in range(4)], pack.pop()
        self._line("starter " + written([starter]), self.dealer, 2 * (starter[0] == 11), "heels")
        self._play([list(hand) for hand in hands])
        for player in self._left_of(self.dealer):
            hand = hands[player]
            given = written(hand) if self.five_card or self.chance.random() < 0.7 else ""
            self._line(
                f"show {player + 1} {given}", player, hand_points(hand, starter, False), "show"
            )
        self._line("crib " + written(crib), self.dealer, hand_points(crib, starter, True), "show")

    def _left_of(self, player):
        return [(player + step) % self.players for step in range(1, self.players + 1)]

    def _play(self, held):
        last = self.dealer
        while any(held):
            pile, player, passed = [], last, set()
            while len(passed) < self.players and pips(pile) < 31:
                player = (player + 1) % self.players
                fitting = [card for card in held[player] if pips([*pile, card]) <= 31]
                if fitting:
                    last, card = player, self.chance.choice(fitting)
                    held[player].remove(card)
                    pile.append(card)
                    self._line(
                        f"play {player + 1} {written([card])}", player, play_points(pile), "play"
                    )
                elif player not in passed:
                    passed.add(player)
                    may_forget = max(self.scores) < self.target - 1  # or nothing would follow
                    if not (may_forget and self.chance.random() < self.forgets):
                        self.lines.append(f"go {player + 1}")
            if pips(pile) < 31:
                if self.scores[last % len(self.scores)] == self.target - 1:
                    self.lines += [f"go {player + 1}" for player in self._left_of(last)]
                self._peg(last, 1, "go")
            if self.five_card:
                return
