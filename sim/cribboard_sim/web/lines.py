"""The pieces of a screen as lines that read in order, less what the caption says elsewhere.

A line is a list of cells, and a cell is a list of parts. A part is a string, or a card as a dict.
"""

import re
from collections import Counter
from dataclasses import replace
from itertools import compress, groupby, pairwise
from typing import Any

from cribboard.rules import cards
from cribboard.rules.play import LIMIT
from cribboard.rules.setup import PERSON
from cribboard.screen import font
from cribboard.screen.page import CARD_WIDTH
from cribboard_sim.records import notation
from cribboard_sim.web.pieces import Piece

Status = dict[str, Any]
Part = str | dict[str, Any]
Line = list[list[Part]]

PAGE_NUMBER = re.compile(r"^ (\d+/\d+)$")
_RANK = "(?:10|[2-9AJQK])"
_CARD = re.compile(f"{_RANK}[{font.SUITS}]?")
# A rank with no suit could be a figure, so it is a card only where the words around it say so.
_CARDS = re.compile(
    rf"({_RANK}[{font.SUITS}]"
    rf"|(?:(?<=cut )|(?<=[Tt]hrow )|(?<=[Kk]eep )|(?<=laid the )){_RANK}(?: (?:and )?{_RANK})*"
    rf"(?![\w{font.SUITS}])"
    rf"|^(?:{_RANK} ?){{3,}} \+{_RANK}$)"
)
_ONLY_CARDS = re.compile(f"[ ={font.POINTER}]?(?:{_CARD.pattern} ?)+")
_FORMS = ("card", "figure", "text")  # On one row, each has a line of its own, in this order.
_SYMBOLS = str.maketrans(font.SUITS + font.POINTER, "♣♦♥♠▸")
_GAP = "  "  # The screen puts this between two things that share a row.
_PART_OF_A_COUNT = re.compile(r"(fifteen|(and )?(a|his) .* is) \d+")
_CUT_FOR_DEAL = "list_pages.cut"
_GAME_OVER = "result_pages.game_over"
_SKUNKS = {"skunk": "skunked", "double": "double skunked"}
_HAND_IN_PLAY = "held_pages.play"
# These pages leave it to a figure's place to say what it is.
_FIGURE_NAMES = {
    "play_pages.play": "count",
    _HAND_IN_PLAY: "count",
    "count_pages.reading": "to peg",
    "practice_pages.marked": "total",
}


def parts_of(text: str) -> list[Part]:
    parts: list[Part] = []
    for at, words in enumerate(_CARDS.split(text)):
        parts += _cards_in(words) if at % 2 else [words.translate(_SYMBOLS)]
    return [part for part in parts if part]


def lines_of(
    pieces: list[Piece], page: str, status: Status, said: list[str], dials_a_card: bool
) -> list[Line]:
    """`said` has the title, and the label of each choice that the caption lists."""
    pieces = _without_scores(pieces, status)
    pieces = _without_repeats(pieces, said)
    pieces = _labelled(_joined(pieces), page, status)
    pieces = _without_the_dial(pieces, status, dials_a_card)
    counted = [piece.text for piece in pieces if piece.form == "card" and not piece.faded]
    too_high = _too_high(counted, status) if page == _HAND_IN_PLAY else []

    def place(piece: Piece) -> tuple[int, int]:
        return piece.row, _FORMS.index(piece.form)

    lines: list[Line] = []
    in_order = sorted(pieces, key=lambda piece: (place(piece), piece.column))
    for (_, form), row in groupby(in_order, place):
        cells = [_cell(piece, status, counted, too_high) for piece in row]
        hand = [[part for cell in cells for part in cell]]
        lines.append(hand if _FORMS[form] == "card" else cells)
    if too_high:
        lines.append([[*_listed(too_high), f" would take the count past {LIMIT}"]])
    return _with_a_header(lines)


def _too_high(held: list[str], status: Status) -> list[str]:
    if status["turn"] != PERSON + 1:
        return []
    return [
        card for card in held if status["count"] + cards.value(notation.card(card.lower())) > LIMIT
    ]


def _listed(names: list[str]) -> list[Part]:
    return [part for name in names for part in (" ", {"card": name})][1:]


def _cards_in(words: str) -> list[Part]:
    parts: list[Part] = []
    for at, part in enumerate(re.split(f"({_CARD.pattern})", words)):
        letters = part.translate(str.maketrans(font.SUITS, "".join(cards.SUITS)))
        parts.append({"card": letters} if at % 2 else part.translate(_SYMBOLS))
    return [part for part in parts if part]


def _cell(piece: Piece, status: Status, counted: list[str], too_high: list[str]) -> list[Part]:
    label: list[Part] = [piece.label + " "] if piece.label else []
    if piece.form == "card":
        card = {"card": piece.text, "chosen": piece.marked, "faded": piece.faded}
        if piece.text in too_high:
            card["barred"] = True
        elif piece.text in status["options"] and piece.text not in cards.RANKS:
            card["option"] = piece.text
        return [*label, card]
    if _is_only_cards(piece):
        return label + _cards_in(piece.text.strip())
    if _PART_OF_A_COUNT.fullmatch(piece.text):  # The screen shows its cards by their frames.
        return [piece.text + ": ", *_listed(counted)]
    return label + parts_of(PAGE_NUMBER.sub(r"Page \1", piece.text).strip().replace(_GAP, " · "))


def _without_scores(pieces: list[Piece], status: Status) -> list[Piece]:
    """The caption gives the scores first, and whose crib it is among the signs."""
    scores, names = [str(score) for score in status["scores"]], status["names"]
    together = {"-".join(scores), *map(" ".join, zip(names, scores, strict=True))}

    def in_the_strip(piece: Piece) -> bool:
        text = re.sub(r" ?\bcr(ib)?$", "", piece.text)
        named = any(name.startswith(text.removesuffix(".")) for name in names)
        return piece.form != "card" and (text in scores or named)

    if all(in_the_strip(piece) for piece in pieces if piece.row < 2):
        pieces = [piece for piece in pieces if piece.row >= 2]
    return [
        piece
        for piece in pieces
        if piece.text != "crib" and not (piece.row == 0 and piece.text in together)
    ]


def _without_repeats(pieces: list[Piece], said: list[str]) -> list[Piece]:
    title, *labels = (words.lower() for words in said)

    def is_a_choice(piece: Piece) -> bool:
        mark, words = piece.text[:1], piece.text[1:].lower()
        if piece.form != "text" or mark not in (" ", font.POINTER) or not (labels and piece.row):
            return False
        past_its_key = words.partition(" ")[2] or words
        suit = len(words) < 3 and words[-1] in font.SUITS
        return suit or any(label.startswith((words, past_its_key)) for label in labels)

    rows = {piece.row for piece in pieces if is_a_choice(piece)}
    return [
        piece
        for piece in pieces
        if piece.form != "text"
        or (piece.row not in rows and piece.text.lower().rstrip("!.") != title.rstrip("!."))
    ]


def _without_the_dial(pieces: list[Piece], status: Status, dials_a_card: bool) -> list[Piece]:
    """The caption has a line for the dial. In a row of cards, a gap keeps the dial's place."""
    dial = ("?", str(status["selection"]).title())
    laid = [piece for piece in pieces if piece.form == "card"]
    if dials_a_card and laid and laid[-1].text in dial:  # It is drawn after the others.
        laid[-1].text = "?"
        pieces = [piece for piece in pieces if len(laid) > 1 or piece.form != "card"]
    return [
        piece for piece in pieces if piece.form != "figure" or piece.label or piece.text not in dial
    ]


def _joined(pieces: list[Piece]) -> list[Piece]:
    """A sentence may have been drawn a row at a time, and a minus sign apart from its number."""
    on_row = Counter(piece.row for piece in pieces if piece.form == "text")

    def alone(piece: Piece) -> bool:
        return piece.form == "text" and on_row[piece.row] == 1 and _GAP not in piece.text

    joined = pieces[:1]
    for before, piece in pairwise(pieces):
        below = alone(before) and alone(piece) and piece.row == before.row + 1
        if below and re.match("[a-z+]", piece.text):
            joined[-1] = replace(joined[-1], text=f"{joined[-1].text} {piece.text}")
        elif (piece.form, piece.text) == ("figure", "-"):
            joined[-1] = replace(before, text="-" + before.text)
        else:
            joined.append(piece)
    return joined


def _labelled(pieces: list[Piece], page: str, status: Status) -> list[Piece]:
    """Say in words what the screen says by where it puts things."""
    if page == _CUT_FOR_DEAL:  # Each player's name is drawn straight after the card.
        for card, player in pairwise(list(pieces)):
            if card.form == "card":
                card.label = player.text
                pieces.remove(player)
    if page == _GAME_OVER:  # With three sides, each skunk stands under its side's score.
        losers = compress(status["names"], status["skunks"])
        for piece in pieces:
            if piece.text in _SKUNKS and piece.row:
                piece.label, piece.text = next(losers), _SKUNKS[piece.text]
    laid = {piece.column: piece for piece in pieces if piece.form == "card" and not piece.label}
    if laid.keys() >= {0, CARD_WIDTH + 1}:  # The starter stands a little apart from the hand.
        laid[0].label, laid[CARD_WIDTH + 1].label = "cut", "with"
    name = _FIGURE_NAMES.get(page, "")
    for piece in pieces:
        if piece.form == "figure" and piece.text.isdigit():
            piece.label = name
        elif name == "count" and _is_only_cards(piece):
            piece.label = "laid"
    return [piece for piece in pieces if piece.form == "card" or piece.text not in ("cut", name)]


def _is_only_cards(piece: Piece) -> bool:
    """The pile and the throws start at the left edge, where no figure stands alone."""
    return piece.form == "text" and piece.column == 0 and bool(_ONLY_CARDS.fullmatch(piece.text))


def _with_a_header(lines: list[Line]) -> list[Line]:
    """Give the first line of a table a cell for each column."""
    if len(lines) > 1 and len(lines[1]) > max(len(lines[0]), 2):
        header = lines[0]
        if len(header) == 1:
            header = [[word] for part in header[0] for word in re.findall(r"\w+", str(part))]
        lines[0] = [[] for _ in range(len(lines[1]) - len(header))] + header
    return lines
