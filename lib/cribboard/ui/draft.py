"""A game that is being set up."""

import random

from cribboard.rules import summary
from cribboard.rules.results import match_score
from cribboard.rules.setup import MOST_SIDES
from cribboard.ui.items import STAY

if False:  # for the type checker
    from cribboard.ui.dialog import Lead
    from cribboard.ui.table import Table


class Draft:
    def __init__(self, table: "Table") -> None:
        self.table = table
        self.setup = summary.next_setup(table.game)
        self.seed = random.randrange(1 << 24)  # The cut's cards follow from this.
        # A target that is not the form's own was chosen, and outlasts a change of form.
        self.chosen_target = self.setup.target if self.setup.target != self.setup.form.target else 0

    def ends_match(self) -> bool:
        new, old = self.setup, self.table.game.setup
        return (new.form, new.match_length) != (old.form, old.match_length) and any(new.standing)

    def title(self) -> str:
        setup = self.setup
        if any(setup.standing) and not self.ends_match():
            sides = setup.form.sides
            return "Match " + match_score(setup.standing[:sides], setup.spread[:sides])
        return "New game"

    def change(self, **settings: object) -> "Lead":
        for name in settings:
            setattr(self.setup, name, settings[name])
        return STAY

    # Looking through the forms of the game must lose no choice, so each is fitted only when used.

    def dealer(self) -> int:
        return min(self.setup.dealer, self.setup.form.players - 1)

    def head_start(self, side: int) -> int:
        setup = self.setup
        return (
            setup.start[side] if setup.start[side] < setup.target and side < setup.form.sides else 0
        )

    def begin(self, dealer: int) -> "Lead":
        setup = self.setup
        if self.ends_match():
            setup.standing, setup.spread = [0] * MOST_SIDES, [0] * MOST_SIDES
        setup.dealer, setup.start = dealer, [self.head_start(side) for side in range(MOST_SIDES)]
        return "switching.new_game", setup
