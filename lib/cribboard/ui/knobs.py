"""The pegboard's dial on a board with a knob each."""

from cribboard.rules.setup import NOBODY
from cribboard.ui import words
from cribboard.ui.dial import Dial

if False:  # for the type checker
    from cribboard.ui.table import Table


class OwnDials(Dial):
    """Each side has a dial of its own. The selection is that of the side that acted last."""

    def __init__(self, table: "Table") -> None:
        super().__init__(table)
        self._take_up(table.dials)

    def ghosts(self) -> list[int]:
        points = [0, 0]
        for side, dialled, _ in self._dials:
            points[side] = dialled
        return points

    def untouched(self) -> bool:
        return not self._dials

    def reach(self, side: int) -> None:
        if side < len(self.table.build.knobs):
            self._side, self.selection = side, self.ghosts()[side]

    def step(self, detents: int) -> str:
        super().step(detents)
        self._forget(self._side)
        if self.selection:
            self._dials.append((self._side, self.selection, self._moves_made()))
        return ""

    def press(self, side: int) -> bool:
        if side == NOBODY:
            self._take_up(self._dials)
            if self._dials and not self.table.sides_without_buttons():
                self.table.notice = "points are dialled. Push your own knob"
                return False
        return True

    def set_aside(self, selection: int) -> None:
        self._take_up(self.table.dials[:])  # Turns reach the table only if they are pegged.

    def peg(self, side: int) -> None:
        self.table.dials = self._dials
        super().peg(side)
        self._forget(self._side)
        # A tap that joins the one before adds no move, yet it comes after the other side's turn.
        before = self._moves_made() - 1
        if self.table.change.joined:
            self._dials[:] = [(other, points, before) for other, points, _ in self._dials]

    def take_back(self) -> bool:
        """Take back the latest turn or move. The dials hide the news, so a notice says which."""
        table = self.table
        if not self._dials:
            return False
        side, points, moves_before = self._dials[-1]
        if moves_before < self._moves_made():
            table.undo()
            table.notice = words.news(table) + ". The dial stays"
        else:
            self._forget(side)
            self._take_up(self._dials)
            table.notice = f"Cleared {table.side_name(side)}'s {points:+d} from the dial"
        return True

    def _take_up(self, dials: list[tuple[int, int, int]]) -> None:
        self._dials = dials
        self.reach(dials[-1][0] if dials else 0)

    def _forget(self, side: int) -> None:
        self._dials[:] = [dial for dial in self._dials if dial[0] != side]

    def _moves_made(self) -> int:
        history = self.table.store.history
        return history.forgotten + len(history)
