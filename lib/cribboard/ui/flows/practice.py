"""Counting practice."""

import random

from cribboard.rules import count, pack
from cribboard.rules.cards import PERFECT
from cribboard.ui import coach_kinds
from cribboard.ui.question import Number, Question

if False:  # for the type checker
    from cribboard.ui.dialog import Asking, Lead
    from cribboard.ui.table import Table

    Part = tuple[str, int, int]  # a count's part: its kind, its points, a bit for each card in it

_HANDS_LOOKED_AT = 4  # The trickiest of this many hands is the one asked.


class Marks:
    def __init__(self, parts: "list[Part]", guess: int, run: int) -> None:
        self.parts = parts
        self.guess = guess
        self.worth = sum([part[1] for part in parts])
        self.run = run + 1 if guess == self.worth else 0  # right answers in a row
        self.missed = _likely_missed(parts, self.worth - guess)


def practice(table: "Table", run: int = 0) -> "Asking[Lead]":
    """This flow has one question, so it is never run again and its hand can be random."""
    hands = []
    for _ in range(_HANDS_LOOKED_AT):
        cards = pack.drawn(random.randrange(pack.SEEDS), 0, 5)
        cards = pack.in_order(cards[1:]) + cards[:1]
        parts = count.items(cards, count.possible_bonuses(cards, False)[0])
        hands.append((sum([_trickiness(part) for part in parts]), cards, parts))
    _, cards, parts = max(hands)
    question: Question = Number(coach_kinds.GUESS, "What is it worth?", 0, PERFECT, None)
    laid_out = question.cards = cards[-1:] + cards[:-1]
    question.size, question.subject = len(cards), run
    guess, _ = yield question
    return lambda _: _mark(laid_out, Marks(parts, guess, run))


def _trickiness(part: "Part") -> int:
    """His nobs, a flush, and fifteens of three cards or more are the easiest parts to overlook."""
    kind, _, cards = part
    if kind == "fifteen":
        return bin(cards).count("1") - 1
    return {"pair": 0, "run": 1}.get(kind, 3)


def _likely_missed(parts: "list[Part]", short: int) -> list[int]:
    """Return the places of the trickiest parts that add up to the shortfall, if any do."""
    ways: dict[int, list[int]] = {0: []}
    for _, at in sorted([(-_trickiness(part), at) for at, part in enumerate(parts)]):
        for points, places in list(ways.items()):
            ways.setdefault(points + parts[at][1], places + [at])
    return ways.get(short, [])


def _mark(laid_out: list[int], marks: Marks) -> "Asking[Lead]":
    """This is a flow of its own, so that an answer cannot be taken back once it is marked."""
    right = marks.guess == marks.worth
    title = f"Right! {marks.run} in a row" if right else f"It is {marks.worth}, not {marks.guess}"
    question = Question(coach_kinds.MARKED, title, "next")
    question.cards, question.size, question.subject = laid_out, len(laid_out), marks
    yield question
    return lambda table: practice(table, marks.run)
