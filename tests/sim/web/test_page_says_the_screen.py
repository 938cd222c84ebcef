"""On a tour of every kind of question, the caption has all that the OLED has."""

import json
import random
import re
from collections import Counter

import pytest

from captions import as_text
from cribboard.screen.compose import compose
from cribboard.service.page_words import page_words
from cribboard_sim.drawing import legend
from cribboard_sim.driving import readout
from cribboard_sim.web.caption import caption
from direct import Direct
from tour import tour

NAME_CARD_OR_FIGURE = re.compile(r"Red|Blue|White|Board|\d+(?:\.\d)?|\b[AJQK]\b|[♣♦♥♠]")


class Reading(Direct):
    """Compares the two for each question that it comes to, and each place of its dial."""

    def __init__(self, board):
        self.captions = {}
        self.barred = []
        super().__init__(board)

    def send(self, control, change):
        super().send(control, change)
        self.compare()

    def wait(self, ms):
        self.compare()
        super().wait(ms)

    def compare(self):
        conversation = self.app.conversation
        screen = readout.text_of(compose(conversation, None, False, None).cells)
        key = conversation.question.kind.name, screen
        if key in self.captions:
            return
        page = json.loads(json.dumps(page_words(conversation)))
        status = self.status()
        said = caption(status, page, [{}, {}], self.board.build, lambda: screen)
        # The thirteen ranks that can be chosen would hide the lack of any card.
        said["choices"] = [choice for choice in said["choices"] if "card" not in choice]
        text = self.captions[key] = as_text(said)
        # Cards that the screen runs together for want of room are apart in the caption.
        apart = re.sub(r"\b(?:10|[2-9AJQK]){4,}\b", lambda run: _spaced(run[0]), screen)
        apart = apart.replace("G0", "Go")
        wanted, found = (Counter(NAME_CARD_OR_FIGURE.findall(each)) for each in (apart, text))
        assert not wanted - found, f"{wanted - found} is missing:\n{screen}\n\n{text}"
        assert not re.search(r"[\x00-\x09]|\S  \S", text)
        if status["solo"]:
            self.check_the_hand(said, status)

    def check_the_hand(self, said, status):
        """A card that cannot be laid is barred, with its reason. A count offers no choice."""
        parts = [part for line in said["lines"] for part in line[0]]
        held = [part for part in parts if isinstance(part, dict) and "chosen" in part]
        barred = [card["card"] for card in held if card.get("barred")]
        self.barred += barred
        assert bool(barred) == ("would take the count past 31" in as_text(said))
        if status["question"] == "lay":
            assert barred == [it["card"] for it in held if it["card"] not in status["options"]]
        if status["question"] == "count":
            assert said["choices"] == said["dial"] == []


def _spaced(ranks):
    return " ".join(re.findall("10|.", ranks))


@pytest.mark.parametrize("board", ["pico", "keypad"])
def test_each_name_card_and_figure_on_the_screen_is_in_the_caption(board):
    random.seed(0)
    rig = Reading(board)
    tour(rig)
    assert rig.barred
    assert {name for name, _ in rig.captions} == {kind.name for kind in legend.all_kinds()}
