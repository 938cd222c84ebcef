"""Commands typed on the USB console. docs/console.md describes them."""

import gc
import json

from cribboard import memory

if False:  # for the type checker
    from collections.abc import Callable, Iterable, Iterator

    from cribboard.app import App
    from cribboard.saving.journal import Journal
    from cribboard.service.backup import Backup

_LONGEST_LINE = 80


class Console:
    def __init__(
        self, app: "App | None", journal: "Journal", write: "Callable[[Iterable[str]], None]"
    ) -> None:
        """There is no app while the board is stopped."""
        self.restored = False  # The flash holds another game, so the app must start again.
        self._app = app
        self._journal = journal
        self._write = write
        self._line = ""
        self._backup: Backup | None = None

    def feed(self, typed: bytes) -> None:
        """Echo what is typed, and answer each whole line."""
        echo = ""
        for byte in typed:
            if byte in (10, 13):
                command, self._line = self._line.strip().lower(), ""
                if command:
                    self._write((echo + "\n",))
                    echo = ""
                    self._write(_pieces(self._answer(command)))
            elif byte in (8, 127) and self._line:
                self._line = self._line[:-1]
                echo += "\b \b"
            elif 32 <= byte < 127 and len(self._line) < _LONGEST_LINE:
                self._line += chr(byte)
                echo += chr(byte)
        if echo:
            self._write((echo,))

    def _answer(self, command: str) -> "Iterable[str] | dict[str, object]":
        """Return lines, or the fields of one line of JSON."""
        words = command.split()
        if words[0] in ("backup", "sector", "restore"):
            self._backup = self._backup or memory.find("service", "backup.Backup")(self._journal)
            lines = self._backup.answer(words)
            self.restored = self._backup.restored
            return lines
        if not self._app:
            return ("The firmware has stopped. `cribboard backup` still works.",)
        if command == "status":
            from cribboard.service.status import status

            return status(self._app)
        if command == "page":
            from cribboard.service.page_words import page_words

            return page_words(self._app.conversation)
        if command == "log":
            from cribboard.service import log

            return log.lines(self._app.table.store.history)
        if command == "notebook":
            from cribboard.service.notebook_csv import csv_lines

            return csv_lines(self._app.table)
        if command == "memory":
            gc.collect()
            used, free = gc.mem_alloc(), gc.mem_free()  # type: ignore[attr-defined]
            return (f"{used} bytes in use, {free} free",)
        return ("commands: status, log, notebook, memory",)


def _pieces(answer: "Iterable[str] | dict[str, object]") -> "Iterator[str]":
    """JSON goes a field at a time, because a busy heap may have no gap for the whole line."""
    if isinstance(answer, dict):
        yield "{"
        for index, name in enumerate(answer):
            yield (', "' if index else '"') + name + '": ' + json.dumps(answer[name])
        yield "}\n"
    else:
        for line in answer:
            yield line + "\n"
