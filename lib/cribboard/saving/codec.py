"""Every saved byte of an entry, with codec_games.py and codec_notebook.py, which play does without.
docs/format.md has the format.

The tables here are the saved numbers, so only add at their ends. The journal drops an
entry's trailing zeros, so whatever unpacks one puts them back.
"""

from cribboard.rules import moves
from cribboard.rules.cards import RANK_BITS, RANKS, ranks_of
from cribboard.rules.game import Game
from cribboard.rules.setup import Setup

if False:  # for the type checker
    from collections.abc import Sequence

# First bytes of the entries that are not moves, all of which come below them.
UNDO, JOIN, PREFERENCES = 0xE0, 0xE1, 0xE2
GAME, NEXT_GAME, LAST_GAME, GUESTS = 0xE7, 0xE8, 0xE9, 0xEA
CLEAR, NOTEBOOK, RESULT, WINS = 0xEB, 0xEC, 0xED, 0xF0
SOLO, LEAVE, CHECKPOINT, MARKS = 0xF1, 0xF2, 0xF3, 0xF4
WITH_WINS = 0xF5  # the rest of a WINS entry, and then the entry that it goes with
WINS_SIZE = 4
CLEARS_BY_MARK = 2  # the second byte of a CLEAR
NOTES = (NOTEBOOK, RESULT, WINS)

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
    moves.MEND,
)
# A move's first byte holds its kind, the side that calls muggins, and its side or player.
_KIND_SHIFT, _CALLER_SHIFT, _MAKER = 4, 2, 3
# Its fourth byte holds a hand's flush and nobs, or whether a mend changes the points.
_BONUS, _REPEGS, _CRIB = 7, 1, 8
# Its last byte holds a hand's claim plus 1, and one flag, whose meaning goes with the kind.
_CLAIM, _AFRESH, _RENEGE, _LATE = 63, 128, 128, 128
_SIDE_SIZE = 10


def pack_ranks(cards: "Sequence[int]") -> bytes:
    """Pack up to five ranks into the first five halves of three bytes."""
    a, b, c, d, e = (ranks_of(cards) + [0] * 5)[:5]
    return bytes((a << 4 | b, c << 4 | d, e << 4))


def unpack_ranks(data: bytes | bytearray) -> list[int]:
    ranks = [data[0] >> 4, data[0] & 15, data[1] >> 4, data[1] & 15, data[2] >> 4]
    return [rank for rank in ranks if 0 < rank <= len(RANKS)]


def pack_move(move: moves.Move) -> bytes:
    kind = move.kind
    maker = move.side if kind in moves.BY_SIDE or kind == moves.MEND else move.player
    head = _MOVE_KINDS.index(kind) << _KIND_SHIFT | move.caller << _CALLER_SHIFT | maker
    if kind in moves.HANDS:
        first, second, third = pack_ranks(move.cards)
        claim = 0 if move.claim is None else move.claim + 1
        body = first, second, third | _CRIB * move.crib | move.bonus, _AFRESH * move.afresh | claim
    elif kind == moves.STARTER:
        body = move.cards[0], move.throws[0], move.throws[1], move.deal_number
    elif kind == moves.PLAY:
        body = move.cards[0], 0, 0, _RENEGE * move.renege
    elif kind == moves.PEG or kind == moves.MEND:
        body = move.points & 255, move.back, _CRIB * move.crib | _REPEGS * move.repegs, 0
    else:
        body = 0, 0, 0, _LATE * move.late
    return bytes((head,) + body)


def unpack_move(data: bytes) -> moves.Move:
    head, first, second, third, last = data
    kind = _MOVE_KINDS[head >> _KIND_SHIFT]
    if not kind:
        raise ValueError("not a move")
    move = moves.Move(kind)
    if kind == moves.PEG or kind == moves.MEND:
        move.side, move.points = head & _MAKER, first - 256 if first > 127 else first
        if second or third:
            move.back, move.crib, move.repegs = second, bool(third & _CRIB), bool(third & _REPEGS)
        return move
    if kind == moves.COUNT:
        move.side = head & _MAKER
    else:
        move.player = head & _MAKER
    if kind in moves.HANDS:
        move.cards, move.bonus = unpack_ranks(data[1:4]), third & _BONUS
        move.crib, move.afresh = bool(third & _CRIB), bool(last & _AFRESH)
        if last & _CLAIM:
            move.claim, move.caller = (last & _CLAIM) - 1, head >> _CALLER_SHIFT & _MAKER
    elif kind == moves.PLAY or kind == moves.STARTER:
        if not 0 < first & RANK_BITS <= len(RANKS):
            raise ValueError("not a card")
        move.cards = (first,)
        if kind == moves.STARTER:
            move.throws, move.deal_number = (second, third), last
        elif last:
            move.renege = True
    elif last and kind in moves.ARRANGEMENTS:
        move.late = True
    return move


def one_more_point(packed_peg: bytes) -> bytes:
    return bytes((packed_peg[0], packed_peg[1] + 1 & 255, 0, 0, 0))


def pack_game(game: Game) -> bytes:
    """Return a snapshot, which is the game's whole state between deals."""
    data = [game.referee | game.deal_left_unfinished << 1, game.dealer + 1]
    for side in game.sides:
        data += [side.score, side.back, side.hands, side.cribs, side.best]
        data += (side.best_cards + [0] * 5)[:5]
    return bytes(data + [game.since_deal] + [side.biggest for side in game.sides])


def unpack_game(setup: Setup, snapshot: bytes) -> Game:
    """An empty snapshot gives the game as it starts."""
    game = Game(setup)
    if snapshot:
        flags, dealer, end = snapshot[0], snapshot[1], 2 + len(game.sides) * _SIDE_SIZE
        for index, side in enumerate(game.sides):
            at = 2 + index * _SIDE_SIZE
            side.score, side.back, side.hands, side.cribs, side.best = snapshot[at : at + 5]
            side.best_cards = [rank for rank in snapshot[at + 5 : at + _SIDE_SIZE] if rank]
            side.biggest = snapshot[end + 1 + index]
        game.resume(bool(flags & 1), dealer - 1, bool(flags & 2), snapshot[end])
    return game


def pack_checkpoint(back: int, snapshot: bytes) -> bytes:
    """The snapshot is of the game as it stood `back` moves ago."""
    return bytes((CHECKPOINT, back)) + snapshot
