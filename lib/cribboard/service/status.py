"""What `status` answers. docs/console.md lists its keys."""

from cribboard import VERSION
from cribboard.colours import COLOURS
from cribboard.rules import results
from cribboard.rules.cards import RANKS
from cribboard.rules.setup import NOBODY
from cribboard.saving import tally
from cribboard.ui import gestures, keys, kinds

if False:  # for the type checker
    from typing import Any

    from cribboard.app import App
    from cribboard.ui.conversation import Conversation
    from cribboard.ui.question import Question
    from cribboard.ui.table import Table


def status(app: "App") -> "dict[str, Any]":
    answer = _asking(app)
    answer.update(_game(app.table))
    answer.update(_board(app))
    return answer


def _asking(app: "App") -> "dict[str, Any]":
    conversation = app.conversation
    question = conversation.question
    selection = question.selection
    return {
        "question": "self-test" if app.self_test else question.kind.name,
        "options": [option for option in question.options if option not in question.barred],
        "selection": app.self_test.step if app.self_test else selection,
        "title": question.title,
        "text": question.text,
        "label": question.label(selection) if selection in question.options else "",
        "value": question.values[selection][0] if selection in question.values else "",
        "points": question.to_peg(),
        "too_soon": _too_soon(conversation),
        "direct": not question.has(kinds.TYPED),
        "keys": _keys(question) if app.table.build.keypad else {},
        "values": {option: value[1] for option, value in question.values.items()},
        "notice": app.table.notice,
        "refused": conversation.refused,
    }


def _game(table: "Table") -> "dict[str, Any]":
    game = table.game
    return {
        "names": [table.side_name(side) for side in range(game.form.sides)],
        "mode": "referee" if game.referee else "pegboard",
        "players": game.form.players,
        "hand_size": game.form.hand_size,
        "scores": game.scores(),
        "winner": _number(game.winner),
        "skunks": results.skunks(game),
        "match": results.standing(game) if game.setup.match_length else None,
        "solo": bool(game.setup.opponent),
        "dealer": _number(game.crib_holder()),
        "turn": _number(game.deal.turn if game.deal else NOBODY),
        "count": game.deal.count if game.deal else 0,
        "moves": len(table.store.history),
        "forgotten": table.store.history.forgotten,
    }


def _board(app: "App") -> "dict[str, Any]":
    table = app.table
    return {
        "given_names": [table.build.options[f"name_{side}"] for side in (1, 2, 3)],
        "colours": [COLOURS[colour] for colour in table.preferences.colours],
        "wins": tally.notebook(table.store).wins(),
        "hold_ms": table.build.options["hold_ms"],
        "muggins": table.preferences.muggins,
        "every_suit": table.preferences.every_suit,
        "power": ("asleep", "dimmed", "awake")[app.power],
        "version": VERSION,
        "problems": app.problems,
    }


def _too_soon(conversation: "Conversation") -> list[str]:
    """Return the controls whose press would be ignored now, as half of a double press."""
    table = conversation.table
    presses = [("ok", gestures.OK, 0)] + [(f"side{at + 1}", gestures.SIDE, at) for at in range(3)]
    if table.build.keypad:
        presses += [(name, gestures.KEY, key) for key, name in enumerate(("go",) + RANKS)]
    return [
        name for name, intent, amount in presses if conversation.too_soon(intent, amount, table.now)
    ]


def _keys(question: "Question") -> dict[str, int]:
    """The options that one of the ranks' keys would select now, and that key's number."""
    found = {keys.option_of(question, key): key for key in range(1, 14)}
    return {option: key for option, key in found.items() if option}


def _number(index: int) -> int | None:
    return None if index == NOBODY else index + 1
