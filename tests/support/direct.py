"""The app with no pins under it, for tests that need many games or hours of time."""

from cribboard.app import App
from cribboard.build import KNOBS
from cribboard.lights.output import Output
from cribboard.service.console import Console
from cribboard.service.status import status
from cribboard.ui import kinds
from cribboard_sim.boards import boardfile
from cribboard_sim.driving import readout
from cribboard_sim.driving.rig import Rig
from cribboard_sim.machine.flash import Flash
from spare_drive import SpareDrive


class Chain(list):
    def __init__(self, length):
        super().__init__([0] * length)
        self.lit = {}
        self.load = 0

    def __setitem__(self, pixel, colour):
        super().__setitem__(pixel, colour)
        self.lit[pixel] = (colour >> 16) + (colour >> 8 & 255) + (colour & 255)

    def show(self):
        self.load = sum(self.lit.values())


class Screen:
    def __init__(self, present):
        self.present = present
        self.cells = b""

    def set_page(self, cells, turned):
        assert len(cells) == 8 * 21
        self.cells = cells

    def set_power(self, level):
        pass

    def draw_row(self):
        return False


class Direct(Rig):
    def __init__(self, board="pico", flash=None):
        super().__init__(boardfile.load(board) if isinstance(board, str) else board)
        self.flash = flash or Flash()
        self.drive = SpareDrive(self.flash)
        self.now = 0
        self._boots = 0
        self._console = ""
        self.power_cut()

    console = property(lambda self: self._console)
    boots = property(lambda self: self._boots)
    game = property(lambda self: self.app.table.game)

    def power_cut(self):
        self._boots += 1
        self.chains = []
        self.screen = Screen(bool(self.board.build.screen))
        output = Output(self.board.build, self._open_chain)
        self.app = App(self.board.build, self.drive.power_on(), output, lambda line: None, self.now)
        self.app.attach_screen(self.screen)

    def wait(self, ms):
        self.now += int(ms)
        self.app.step(self.now)
        for _ in range(200):  # thinking takes no time here
            if not self.app.conversation.question.has(kinds.WORK):
                break
            self.app.step(self.now)

    def type(self, text):
        Console(self.app, self.app.table.store.journal, self._write).feed(text.encode())

    def status(self):
        return status(self.app)

    def text(self):
        """The screen's words, on one line."""
        return " ".join(readout.text_of(self.app._page(self.now).cells).split())

    def current_ma(self):
        return self.board.build.dark_ma() + sum(chain.load for chain in self.chains) * 20 / 255

    def send(self, control, change):
        self.app.step(self.now, [(control, change, self.now)])

    def _write(self, pieces):
        self._console += "".join(pieces)

    def _open_chain(self, pin, length, order):
        self.chains.append(Chain(length))
        return self.chains[-1]

    def _set_switch(self, control, closed):
        self.send(control, int(closed))

    def _click(self, direction, knob):
        self.send(KNOBS[knob], direction)
