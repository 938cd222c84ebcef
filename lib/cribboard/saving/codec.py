"""Every saved byte of an entry. docs/saving.md has the format.

The tables here are the saved numbers, so only add at their ends.
"""

from cribboard.rules import moves
from cribboard.rules.cards import RANK_BITS, RANKS, ranks_of
from cribboard.rules.game import Game
from cribboard.rules.setup import FORMS, SCHEMES, Setup
from cribboard.saving.preferences import BRIGHTNESS_STEPS, COLOURS, Preferences

MOVE_SIZE = 5
SETUP_SIZE = 8
# First bytes of the entries that are not moves.
UNDO, JOIN, PREFERENCES, MATCH, BASE, GAME, HANG = range(0xE0, 0xE7)

_MOVE_KINDS = (
    None,
    moves.PEG,
    moves.COUNT,
    moves.STARTER,
    moves.PLAY,
    moves.GO,
    moves.SHOW,
    moves.CRIB,
    moves.DEALER,
    moves.PEGBOARD,
    moves.REFEREE,
)
_TARGETS = (121, 61)
_SIDE_SIZE = 10


def entry(kind: int, data: bytes = b"") -> bytes:
    return (bytes((kind,)) + data + bytes(4))[:MOVE_SIZE]


def is_move(data: bytes) -> bool:
    return data[0] & 0xE0 != 0xE0


def pack_move(move: moves.Move) -> bytes:
    maker = move.side if move.kind in moves.BY_SIDE else move.player
    head = _MOVE_KINDS.index(move.kind) << 4 | move.caller << 2 | maker
    claim = 0 if move.claim is None else move.claim + 1
    tail = (move.afresh or move.renege) << 7 | claim
    if move.kind not in moves.HANDS:
        return bytes((head, move.cards[0] if move.cards else move.points & 255, 0, 0, tail))
    a, b, c, d, e = ranks_of(move.cards) + [0] * (len(move.cards) == 4)
    return bytes((head, a << 4 | b, c << 4 | d, e << 4 | move.crib << 3 | move.bonus, tail))


def unpack_move(data: bytes | bytearray) -> moves.Move:
    head, first, second, third, tail = data
    kind = _MOVE_KINDS[head >> 4]
    if not kind:
        raise ValueError("not a move")
    move = moves.Move(kind)
    if kind in moves.BY_SIDE:
        move.side = head & 3
    else:
        move.player = head & 3
    if kind == moves.PEG:
        move.points = first - 256 if first > 127 else first
    elif kind in moves.HANDS:
        ranks = [first >> 4, first & 15, second >> 4, second & 15, third >> 4]
        move.cards = ranks if ranks[4] else ranks[:4]
        move.bonus, move.crib, move.afresh = third & 7, bool(third & 8), bool(tail & 128)
        if tail & 63:
            move.claim, move.caller = (tail & 63) - 1, head >> 2 & 3
    elif kind == moves.PLAY or kind == moves.STARTER:
        move.cards, move.renege = (first,), bool(tail & 128)
    for card in move.cards:
        if not 0 < card & RANK_BITS <= len(RANKS):
            raise ValueError("not a card")
    return move


def one_more_point(packed_peg: bytes | bytearray) -> bytes:
    return entry(packed_peg[0], bytes((packed_peg[1] + 1 & 255,)))


def pack_setup(setup: Setup) -> bytes:
    match = setup.match_length | setup.scheme << 5
    form, target = FORMS.index(setup.form), _TARGETS.index(setup.target)
    game = form | target << 3 | setup.referee << 4 | setup.dealer + 1 << 5
    return bytes([match] + setup.standing + [game] + setup.start)


def unpack_setup(data: bytes) -> Setup:
    setup = Setup()
    match, game = data[0], data[4]
    setup.match_length, setup.scheme = match & 31, match >> 5
    setup.form, setup.target = FORMS[game & 7], _TARGETS[game >> 3 & 1]
    setup.referee, setup.dealer = bool(game & 16), (game >> 5) - 1
    setup.standing, setup.start = list(data[1:4]), list(data[5:8])
    if setup.scheme >= len(SCHEMES) or setup.dealer >= setup.form.players:
        raise ValueError("not a game's setup")
    return setup


def pack_game(game: Game) -> bytes:
    """A snapshot: the whole state, between deals."""
    data = [game.referee | game.deal_left_unfinished << 1, game.dealer + 1]
    for side in game.sides:
        data += [side.score, side.back, side.hands, side.cribs, side.best]
        data += (side.best_cards + [0] * 5)[:5]
    return bytes(data)


def unpack_game(setup: Setup, snapshot: bytes) -> Game:
    """With an empty snapshot, the game as it starts."""
    game = Game(setup)
    if snapshot:
        flags, dealer = snapshot[:2]
        game.resume(bool(flags & 1), dealer - 1, bool(flags & 2))
        for index, side in enumerate(game.sides):
            at = 2 + index * _SIDE_SIZE
            side.score, side.back, side.hands, side.cribs, side.best = snapshot[at : at + 5]
            side.best_cards = [rank for rank in snapshot[at + 5 : at + _SIDE_SIZE] if rank]
    return game


def pack_preferences(chosen: Preferences) -> bytes:
    flags = chosen.brightness | chosen.muggins << 4 | chosen.every_suit << 5
    return entry(PREFERENCES, bytes([flags] + chosen.colours))


def unpack_preferences(data: bytes) -> Preferences:
    chosen, flags = Preferences(), data[1]
    chosen.brightness = min(flags & 15, BRIGHTNESS_STEPS - 1)
    chosen.muggins, chosen.every_suit = bool(flags & 16), bool(flags & 32)
    chosen.colours = [colour % len(COLOURS) for colour in data[2:5]]
    return chosen


def pack_opening(setup: Setup, base: bytes) -> list[bytes]:
    """GAME comes last: a new game exists only once all of it is written."""
    packed = pack_setup(setup)
    parts = [entry(BASE, base[at : at + 4]) for at in range(0, len(base), 4)]
    return [entry(MATCH, packed[:4])] + parts + [entry(GAME, packed[4:])]


def unpack_opening(entries: list[bytes]) -> tuple[Setup, bytes]:
    setup = unpack_setup(entries[0][1:] + entries[-1][1:])
    return setup, b"".join([part[1:] for part in entries[1:-1]])
