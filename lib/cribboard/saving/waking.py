"""What the journal's entries add up to, at power-on."""

from cribboard.rules.setup import MOST_SIDES, Setup
from cribboard.saving import codec, codec_games
from cribboard.saving.history import CLEARED, WINS_SET, OtherGames, PackedGame
from cribboard.saving.journal import FAULT
from cribboard.saving.packed_moves import MOVE_SIZE
from cribboard.saving.preferences import Preferences
from cribboard.saving.scan import Scan
from cribboard.saving.slots import GAP, VERSION

if False:  # for the type checker
    from collections.abc import Iterator

    from cribboard.saving.journal import Journal

DAMAGED = "Part of the saved game was damaged. Check the pegs."
LOST = "Part of what was saved is lost. Check the pegs, and the wins in the notebook."


class SavedState:
    """No rule of the game is consulted, so this can be read even if the game is the fault."""

    def __init__(self, journal: "Journal") -> None:
        self.preferences = Preferences()
        self.others = OtherGames()
        self.game: PackedGame | None = None
        self.faults = 0  # the faults saved since any other entry
        self._lost = False  # Some entry could not be read.
        self._broken = False  # That was in this game, so its later moves cannot be trusted.
        scan = Scan(journal)
        for entry in _unbundled(scan.entries()):
            if entry[0] < codec.UNDO and self.game and not self._broken:
                self.game.packed.append((entry + b"\0\0\0")[:MOVE_SIZE])
                self.faults = self.game.marks = 0
                continue
            self.faults = self.faults + 1 if entry[:2] == FAULT else 0
            try:
                self._take(entry)
            except (ValueError, IndexError):
                self._broken = self._lost = True
        self.problem = ""
        if self._lost or scan.header_lost:
            self.problem = LOST
        elif scan.damaged:  # Damage that could be repaired where it lay left the notebook whole.
            self.problem = DAMAGED
        self.needs_rewrite = self.problem == LOST or not self.game or scan.version != VERSION

    def _take(self, entry: bytes) -> None:
        kind, game = entry[0], None if self._broken else self.game
        if kind in (codec.UNDO, codec.JOIN, codec.CHECKPOINT, codec.GUESTS, codec.MARKS):
            if game:
                _change(game, entry)
        elif kind == codec.PREFERENCES:
            self.preferences = codec_games.unpack_preferences(entry)
        elif kind == codec.CLEAR or kind in codec.NOTES:
            self._take_note(entry, game)
        elif kind == GAP[0]:
            self._broken = self._lost = True
        else:
            self._take_opening(entry)

    def _take_opening(self, entry: bytes) -> None:
        kind, others = entry[0], self.others
        if kind == codec.GAME:
            others.aside = None
            self._turn_to(PackedGame(*codec_games.unpack_game_entry(entry)))
        elif kind == codec.NEXT_GAME:
            closed = others.take_aside() or self.game or PackedGame(Setup())
            setup, closed.result = codec_games.unpack_next_game(entry)
            others.settle(closed)
            self._turn_to(PackedGame(setup))
        elif kind == codec.LAST_GAME and others.previous:
            self._turn_to(others.take_previous())
        elif kind == codec.SOLO:
            others.aside = others.aside or self.game or PackedGame(Setup())
            setup, others.aside.result = codec_games.unpack_solo(entry)
            self._turn_to(PackedGame(setup))
        elif kind == codec.LEAVE and others.aside:
            self._turn_to(others.take_aside())

    def _take_note(self, entry: bytes, game: PackedGame | None) -> None:
        if entry[0] != codec.CLEAR:
            self.others.notes.append(entry)
            if entry[0] == codec.WINS and game:
                self.others.mark(game, WINS_SET << entry[1] % MOST_SIDES)
        elif entry[1] == codec.CLEARS_BY_MARK:
            self.others.mark(game or PackedGame(Setup()), CLEARED)
        else:  # This is how version 1.0 of the firmware cleared it.
            self.others = OtherGames()
            if game and entry[1]:
                game.setup.guests = True

    def _turn_to(self, game: PackedGame | None) -> None:
        self.game, self._broken = game, False


def _change(game: PackedGame, entry: bytes) -> None:
    kind, moves = entry[0], game.packed
    if kind == codec.UNDO:
        game.marks = 0
        moves.keep_first(len(moves) - (entry + b"\0")[1])
        game.checkpoints = [each for each in game.checkpoints if each[0] < len(moves)]
    elif kind == codec.JOIN and moves:
        game.marks, tap = 0, moves[len(moves) - 1]
        moves.keep_first(len(moves) - 1)
        moves.append(codec.one_more_point(tap))
    elif kind == codec.CHECKPOINT:
        back, snapshot = codec_games.unpack_checkpoint(entry)
        if 0 < back < len(moves):
            game.checkpoints.append((len(moves) - back, snapshot))
    elif kind == codec.GUESTS:
        game.setup.guests = bool(entry[1])
    elif kind == codec.MARKS:
        game.marks = entry[1]


def _unbundled(entries: "Iterator[bytes]") -> "Iterator[bytes]":
    for entry in entries:
        if entry[0] == codec.WITH_WINS and len(entry) > codec.WINS_SIZE:
            yield entry[codec.WINS_SIZE :]
            yield bytes((codec.WINS,)) + entry[1 : codec.WINS_SIZE]
        else:
            yield entry


def count_fault(journal: "Journal") -> int | None:
    """Save a fault. Return how many have come with nothing saved between, or None if it cannot."""
    faults = SavedState(journal).faults + 1
    return faults if journal.append(FAULT, fault=True) and not journal.problem else None
