"""A record's first line, which sets the game up."""

import re

from cribboard.rules.setup import FORMS, TARGETS, Setup
from cribboard_sim.errors import InputError
from cribboard_sim.records import notation
from cribboard_sim.records.notation import number, quoted

EXPECTED = "a record starts with `game pegboard` or `game referee`"


def setup_from(line: str) -> Setup:
    line = re.sub(r"\s*=\s*", "=", notation.plain(line))
    line = re.sub(r"(?<=[0-9])[\s,;]+(?=[0-9])", "/", line)  # the scores of `start`
    words = notation.words(line)
    if words[:2] not in (["game", "pegboard"], ["game", "referee"]):
        raise InputError(f"{EXPECTED}, not {quoted(' '.join(words[:2]))}")
    given: dict[str, str] = {}
    for word in words[2:]:
        key, _, value = word.partition("=")
        if key not in ("players", "dealer", "target", "start", "form"):
            raise InputError(
                f"{quoted(key)} is not one of players=, dealer=, target=, start= and form="
            )
        if given.setdefault(key, value) != value:
            raise InputError(f"{key} is given twice")

    players = number(given.get("players", "2"), "players", 2, 4)
    form = given.get("form", "six-card")
    if form not in ("six-card", "five-card"):
        raise InputError(f"form must be six-card or five-card, not {quoted(form)}")
    matching = [f for f in FORMS if (f.players, f.five_card) == (players, form == "five-card")]
    if not matching:
        raise InputError("the five-card game is for two players")

    setup = Setup()
    setup.form, setup.referee = matching[0], words[1] == "referee"
    target = given.get("target", str(setup.form.target))
    if target not in map(str, TARGETS):
        raise InputError(f"target must be 121 or 61, not {quoted(target)}")
    setup.target = int(target)
    if "dealer" in given or setup.referee or setup.form.five_card:
        setup.dealer = number(given.get("dealer", "1"), "dealer", 1, players) - 1
    if "start" in given:
        scores = given["start"].split("/")
        if len(scores) != setup.form.sides:
            raise InputError(f"start needs a score for each of the {setup.form.sides} sides")
        setup.start[: len(scores)] = [number(s, "a start", 0, setup.target - 1) for s in scores]
    return setup
