"""The part of the codec for entries between moves: a game's opening, and the preferences."""

import struct

from cribboard.colours import COLOURS
from cribboard.rules.setup import FORMS, SCHEMES, Setup
from cribboard.saving.codec import GAME, NEXT_GAME, PREFERENCES, SOLO
from cribboard.saving.preferences import BRIGHTNESS_STEPS, Preferences

_TARGETS = (121, 61)
_SETUP_SIZE = 15
_SNAPSHOT_SIZE = 36
_GUESTS, _HAS_BASE, _MATCH_DIFFERS = 1, 2, 4  # a setup's flags


def pack_setup(setup: Setup, flags: int = 0) -> bytes:
    match = setup.match_length | setup.scheme << 5
    form, target = FORMS.index(setup.form), _TARGETS.index(setup.target)
    game = form | target << 3 | setup.referee << 4 | setup.dealer + 1 << 5
    flags |= _GUESTS * setup.guests | _MATCH_DIFFERS * (setup.guests != setup.guest_match)
    head = bytes([match] + setup.standing + [game] + setup.start + [flags])
    return head + struct.pack(">3h", *setup.spread)


def _unpack_setup(data: bytes) -> Setup:
    setup = Setup()
    match, game = data[0], data[4]
    setup.match_length, setup.scheme = match & 31, match >> 5
    setup.form, setup.target = FORMS[game & 7], _TARGETS[game >> 3 & 1]
    setup.referee, setup.dealer = bool(game & 16), (game >> 5) - 1
    setup.standing, setup.start = list(data[1:4]), list(data[5:8])
    setup.guests, setup.spread = bool(data[8] & _GUESTS), list(struct.unpack_from(">3h", data, 9))
    setup.guest_match = setup.guests != bool(data[8] & _MATCH_DIFFERS)
    if setup.scheme >= len(SCHEMES) or setup.dealer >= setup.form.players:
        raise ValueError("not a game's setup")
    return setup


def pack_preferences(chosen: Preferences) -> bytes:
    flags = chosen.brightness | chosen.muggins << 4 | chosen.every_suit << 5
    flags |= chosen.pegs_only << 6 | chosen.silent << 7
    return bytes([PREFERENCES, flags] + chosen.colours)


def unpack_preferences(data: bytes) -> Preferences:
    chosen, flags = Preferences(), data[1]
    chosen.brightness = min(flags & 15, BRIGHTNESS_STEPS - 1)
    chosen.muggins, chosen.every_suit = bool(flags & 16), bool(flags & 32)
    chosen.pegs_only, chosen.silent = bool(flags & 64), bool(flags & 128)
    chosen.colours = [colour % len(COLOURS) for colour in (data + bytes(3))[2:5]]
    return chosen


def pack_game_entry(setup: Setup, base: bytes) -> bytes:
    return bytes((GAME,)) + pack_setup(setup, _HAS_BASE if base else 0) + base


def game_from_version_1(setup: bytes, base: bytes) -> bytes:
    """Version 2 only added bytes to the ends of a setup and of a snapshot."""
    return bytes((GAME,)) + setup + bytes((_HAS_BASE if base else 0,)) + bytes(6) + base


def unpack_game_entry(entry: bytes) -> tuple[Setup, bytes]:
    data = entry[1:] + bytes(_SETUP_SIZE + _SNAPSHOT_SIZE)
    setup, base = _unpack_setup(data), data[_SETUP_SIZE : _SETUP_SIZE + _SNAPSHOT_SIZE]
    return setup, base if data[8] & _HAS_BASE else b""


def pack_next_game(setup: Setup, result: bytes) -> bytes:
    """The result shares the entry, so a game is noted exactly when the next one begins."""
    return bytes((NEXT_GAME,)) + pack_setup(setup) + result


def unpack_next_game(entry: bytes) -> tuple[Setup, bytes]:
    return _unpack_setup(entry[1:] + bytes(_SETUP_SIZE)), entry[1 + _SETUP_SIZE :].rstrip(b"\0")


def pack_solo(opponent: int, seed: int, result: bytes) -> bytes:
    """`result` is that of the game being put aside, if it is won."""
    return struct.pack(">BBI", SOLO, opponent, seed) + result


def unpack_solo(entry: bytes) -> tuple[Setup, bytes]:
    setup = Setup()
    _, setup.opponent, setup.seed = struct.unpack_from(">BBI", entry + bytes(5))
    setup.referee, setup.guests, setup.dealer = True, True, setup.seed % 2
    return setup, entry[6:].rstrip(b"\0")


def unpack_checkpoint(entry: bytes) -> tuple[int, bytes]:
    return entry[1], (entry[2:] + bytes(_SNAPSHOT_SIZE))[:_SNAPSHOT_SIZE]
