"""Commands typed on the USB console. docs/console.md describes them."""

import gc
import json

from cribboard.rules import results
from cribboard.rules.setup import NOBODY
from cribboard.saving import games
from cribboard.ui import kinds

if False:  # for the type checker
    from collections.abc import Callable, Iterable
    from typing import Any

    from cribboard.app import App
    from cribboard.ui.question import Question

_LONGEST_LINE = 40


def status(app: "App") -> "dict[str, Any]":
    table, conversation = app.table, app.conversation
    game, question = table.game, conversation.question
    return {
        "question": "self-test" if app.self_test else question.kind.name,
        "options": [option for option in question.options if option not in question.barred],
        "selection": app.self_test.step if app.self_test else question.selection,
        "direct": not question.has(kinds.TYPED),
        "keys": _keys(question) if table.build.keypad else {},
        "values": {option: value[1] for option, value in question.values.items()},
        "notice": conversation.notice,
        "refused": conversation.refused,
        "mode": "referee" if game.referee else "pegboard",
        "players": game.form.players,
        "hand_size": game.form.hand_size,
        "scores": game.scores(),
        "winner": _number(game.winner),
        "skunks": results.skunks(game),
        "match": results.standing(game) if game.setup.match_length else None,
        "wins": games.notebook(table.store).wins(),
        "dealer": _number(game.crib_holder()),
        "turn": _number(game.deal.turn if game.deal else NOBODY),
        "count": game.deal.count if game.deal else 0,
        "moves": len(table.store.history),
        "forgotten": table.store.history.forgotten,
        "muggins": table.preferences.muggins,
        "every_suit": table.preferences.every_suit,
        "power": ("asleep", "dimmed", "awake")[app.power],
        "problems": app.problems,
    }


def _keys(question: "Question") -> dict[str, int]:
    """The options that one of the ranks' keys would select now, and that key's number."""
    keys = range(1, 14) if question.options else ()
    return {question.key(key): key for key in keys if question.key(key)}


def _number(index: int) -> int | None:
    return None if index == NOBODY else index + 1


class Console:
    def __init__(self, app: "App", write: "Callable[[Iterable[str]], None]") -> None:
        self._app = app
        self._write = write
        self._line = ""

    def feed(self, typed: bytes) -> None:
        """Echo what is typed, and answer each whole line."""
        echo = ""
        for byte in typed:
            if byte in (10, 13):
                command, self._line = self._line.strip().lower(), ""
                if command:
                    self._write((echo + "\n",))
                    echo = ""
                    self._write(line + "\n" for line in self._answer(command))
            elif byte in (8, 127) and self._line:
                self._line = self._line[:-1]
                echo += "\b \b"
            elif 32 <= byte < 127 and len(self._line) < _LONGEST_LINE:
                self._line += chr(byte)
                echo += chr(byte)
        if echo:
            self._write((echo,))

    def _answer(self, command: str) -> "Iterable[str]":
        if command == "status":
            return (json.dumps(status(self._app)),)
        if command == "log":
            from cribboard.service import log

            return log.lines(self._app.table.store.history)
        if command == "notebook":
            from cribboard.service.notebook_csv import csv

            return (csv(self._app.table),)
        if command == "memory":
            gc.collect()
            return (f"{gc.mem_alloc()} bytes in use, {gc.mem_free()} free",)  # type: ignore[attr-defined]
        return ("commands: status, log, notebook, memory",)
