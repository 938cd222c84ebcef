"""A pseudo-terminal that stands in for the USB cable of a simulated or emulated board."""

import os
import select
import threading

import pytest

QUIET_MS = 3000  # After this long with nothing said, the board's clock waits for the next key.


class Cable:
    """While it is plugged in, only its thread may touch the rig.

    `outgoing` and `incoming` see each piece of text on its way from and to the board, and return
    what gets through. Either may act on the rig, or raise `Pulled`.
    """

    def __init__(self, rig, outgoing=lambda text: text, incoming=lambda text: text):
        tty = pytest.importorskip("tty", reason="needs a pseudo-terminal")
        self.typed = ""
        self._rig, self._outgoing, self._incoming = rig, outgoing, incoming
        self._board_end, self._computer_end = os.openpty()
        tty.setraw(self._computer_end)
        self.port = os.ttyname(self._computer_end)
        self._unplugged, self._unplug = os.pipe()
        self._thread = threading.Thread(target=self._carry)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        os.close(self._unplug)
        self._thread.join()
        os.close(self._computer_end)
        os.close(self._unplugged)

    def _carry(self):
        rig, sent, quiet_ms = self._rig, self._rig.console_length(), QUIET_MS
        unsent = b""
        os.set_blocking(self._board_end, False)  # A computer that stops reading must not hang us.
        try:
            while True:
                ready, has_room, _ = select.select(
                    [self._board_end, self._unplugged],
                    [self._board_end] if unsent else [],
                    [],
                    0 if quiet_ms < QUIET_MS else None,
                )
                if self._unplugged in ready:
                    return
                if has_room:
                    unsent = unsent[os.write(self._board_end, unsent) :]
                if ready:
                    typed = os.read(self._board_end, 4096).decode()
                    self.typed += typed
                    rig.type(self._incoming(typed))
                rig.wait(rig.poll_ms)
                said = rig.console_from(sent)
                sent += len(said)
                quiet_ms = 0 if ready or said else quiet_ms + rig.poll_ms
                if said:
                    unsent += self._outgoing(said).replace("\n", "\r\n").encode()
        except Pulled:
            pass
        finally:
            os.close(self._board_end)


class Pulled(Exception):
    pass
