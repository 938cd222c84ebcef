"""Timed presses in, intents out. `+x` is x going down, `-x` coming up, a number a wait in ms."""

import pytest

from cribboard.ui.gestures import Gestures

ONE_KNOB = {
    "a tap": ("+side1 80 -side1", "side0"),
    "a hold acts while it is down, and once": ("+side2 1100 -side2", "deal1"),
    "OK, and the menu": ("+ok 50 -ok 50 +ok 1000 -ok", "ok0 menu0"),
    "Undo acts as it goes down": ("+undo 9000 -undo", "back0"),
    "a bounce": ("+side1 50 -side1 10 +side1 10 -side1", "side0"),
    "pushing the knob turns nothing": ("+ok knob 50 -ok knob", "ok0 step1"),
    "ranks and Go": ("+Q 40 -Q 40 +go 40 -go", "key12 key0"),
    "Up repeats": ("+up 560 -up", "step1 step1 step1"),
    "a mash": ("+ok +side1 +side2 50 -ok -side1 -side2", ""),
    "a full queue": ("+side1 lost 50 -side1", ""),
    "the first button down goes first": ("+side2 20 +side1 50 -side1 50 -side2", "side1 side0"),
    "and has the dial as it stood": ("knob +side2 knob 50 -side2", "step1 side1 step1"),
    "also when it is held": ("+side2 20 +side1 50 -side1 1000 -side2", "deal1 side0"),
    "the second down may come up last": ("+ok 20 +side1 50 -ok 50 -side1", "ok0 side0"),
    "a button under Undo gives": ("+undo 1500 +side2 50 -side2 -undo", "back0 give1"),
    "though Undo comes up first": ("+undo 50 +side2 50 -undo 50 -side2", "back0 give1"),
    "and is a tap again after": (
        "+undo +side2 50 -side2 -undo 50 +side2 50 -side2",
        "back0 give1 side1",
    ),
    "a stuck Undo gives nothing": ("+undo 6000 +side1 50 -side1", "back0 side0"),
    "a stuck Up is dropped by a tap": ("+up 450 +side1 50 -side1 900", "step1 step1 drop0 side0"),
    "a stuck rank is dropped in the end": ("+7 16000 -7", "key7 drop0"),
    "a rank that is slow to come up is not": ("+7 600 +side1 50 -side1 -7", "key7 side0"),
}
A_KNOB_EACH = {
    "each knob says whose it is": ("knob2 knob", "reach1 step1 reach0 step1"),
    "a push stills only its own knob": ("+side1 knob knob2 50 -side1", "reach1 step1 side0"),
}


@pytest.mark.parametrize("name", ONE_KNOB | A_KNOB_EACH)
def test_gesture(name):
    script, expected = (ONE_KNOB | A_KNOB_EACH)[name]
    gestures, now, intents = Gestures(1000, a_knob_each=name in A_KNOB_EACH), 0, []
    for word in script.split():
        if word.isdigit():
            for now in range(now + 10, now + int(word) + 1, 10):  # noqa: B020
                intents += gestures.read(now, ())
        else:
            intents += gestures.read(now, [(word.lstrip("+-"), int(word[0] != "-"), now)])
    assert " ".join(f"{intent}{amount}" for intent, amount in intents) == expected
