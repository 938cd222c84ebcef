"""The first line of a game record, which play does without."""

from cribboard.rules.setup import NOBODY

if False:  # for the type checker
    from cribboard.rules.setup import Setup


def setup_line(setup: "Setup") -> str:
    form = setup.form
    words = ["game", "referee" if setup.referee else "pegboard", f"players={form.players}"]
    if setup.dealer != NOBODY:
        words.append(f"dealer={setup.dealer + 1}")
    start = ",".join([str(score) for score in setup.start[: form.sides]])
    words += [f"target={setup.target}", "start=" + start]
    words.append("form=five-card" if form.five_card else "form=six-card")
    return " ".join(words)
