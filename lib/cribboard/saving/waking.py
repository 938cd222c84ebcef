"""What the journal's entries add up to, at power-on."""

from cribboard.rules.setup import Setup
from cribboard.saving import codec, codec_games
from cribboard.saving.codec import MOVE_SIZE
from cribboard.saving.history import Kept, Past
from cribboard.saving.preferences import Preferences
from cribboard.saving.scan import GAP, Scan

if False:  # for the type checker
    from cribboard.saving.journal import Journal

DAMAGED = "Part of the saved game was damaged. Check the pegs."


class Saved:
    """No rule of the game is consulted here, so this can be had even if the game is the fault."""

    def __init__(self, journal: "Journal") -> None:
        self.preferences = Preferences()
        self.past = Past()
        self.game: Kept | None = None
        self.hangs = 0  # since anything else was saved
        self._broken = False  # an entry is lost, so the game's later moves cannot be trusted
        scan = Scan(journal)
        for entry in scan.entries():
            if entry[0] < codec.UNDO and self.game and not self._broken:  # a move, as most are
                self.game.packed.extend((entry + b"\0\0\0")[:MOVE_SIZE])
                self.hangs = 0
                continue
            self.hangs = self.hangs + 1 if entry[0] == codec.HANG else 0
            try:
                self._take(entry)
            except (ValueError, IndexError):
                self._broken = scan.damaged = scan.needs_rewrite = True
        self.damaged = scan.damaged
        self.needs_rewrite = scan.needs_rewrite or not self.game

    def _take(self, entry: bytes) -> None:
        kind, game = entry[0], None if self._broken else self.game
        if kind == codec.UNDO and game:
            game.packed[max(len(game.packed) - (entry + b"\0")[1] * MOVE_SIZE, 0) :] = b""
            game.checkpoints = [each for each in game.checkpoints if each[0] < len(game.packed)]
        elif kind == codec.JOIN and game and game.packed:
            game.packed[-MOVE_SIZE:] = codec.one_more_point(game.packed[-MOVE_SIZE:])
        elif kind == codec.CHECKPOINT and game:
            back, snapshot = codec_games.unpack_checkpoint(entry)
            if 0 < back < len(game.packed) // MOVE_SIZE:
                game.checkpoints.append((len(game.packed) - back * MOVE_SIZE, snapshot))
        elif kind == codec.PREFERENCES:
            self.preferences = codec_games.unpack_preferences(entry)
        elif kind == codec.GAME:
            self.past.take_from_aside()
            self.game, self._broken = Kept(*codec_games.unpack_game_entry(entry)), False
        elif kind == codec.NEXT_GAME:
            setup, result = codec_games.unpack_next_game(entry)
            self.game = self.past.take_from_aside() or self.game
            self.past.put_away(self.game, result)
            self.game, self._broken = Kept(setup), False
        elif kind == codec.LAST_GAME and self.past.game:
            self.game, self._broken = self.past.take_back(), False
        elif kind == codec.SOLO:
            setup, self.past.aside_result = codec_games.unpack_solo(entry)
            self.past.aside = self.past.aside or self.game or Kept(Setup())
            self.game, self._broken = Kept(setup), False
        elif kind == codec.LEAVE and self.past.aside:
            self.game, self._broken = self.past.take_from_aside(), False
        elif kind == codec.GUESTS and game:
            game.setup.guests = bool(entry[1])
        elif kind == codec.CLEAR:
            self.past = Past()
            if game and entry[1]:
                game.setup.guests = True
        elif kind in codec.NOTES:
            self.past.notes.append(entry)
        elif kind == GAP[0]:
            self._broken = True


def note_hang(journal: "Journal") -> int | None:
    """Record a hang. Returns how many have come with nothing saved between, if that can be kept."""
    hangs = Saved(journal).hangs + 1
    return hangs if journal.append(bytes((codec.HANG,))) and not journal.problem else None


def drop_the_game(journal: "Journal") -> None:
    """The notebook and the preferences stay."""
    from cribboard.saving.compaction import rewrite

    saved = Saved(journal)
    saved.past.settle()
    rewrite(
        journal, saved.past.notes + [codec_games.pack_preferences(saved.preferences)], reclaim=True
    )
