"""The board in words: the scores, what it is asking, and what its lit signs mean."""

import math
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from cribboard.build import Build
from cribboard.lights.course import STREET
from cribboard.lights.inks import AMBER, HUES, TEAL, VIOLET, WHITE
from cribboard.rules.cards import RANKS, SUITS
from cribboard.ui import kinds, menu_kinds
from cribboard.ui.question import BACK_HOLE, BACK_OPTION, hole_of, sentence
from cribboard_sim.drawing import legend
from cribboard_sim.machine.circuit import Colour
from cribboard_sim.web.lines import PAGE_NUMBER, Line, Part, Status, lines_of, parts_of
from cribboard_sim.web.pieces import pieces_of

Lit = list[dict[int, Colour]]
Sign = tuple[str, str, str]  # a colour's name, what is lit, and what it means

_PIPS = dict(zip(SUITS, "♣♦♥♠", strict=True))
_PUT_OUT_BY_PEGS_ONLY = (
    "White bar",
    "Amber bar",
    "Four faint holes",
    "White stripes",
    "Three fading holes",
    "Violet bar",
)
_KINDS = {kind.name: kind for kind in legend.all_kinds()}


def _blank() -> dict[str, Any]:
    return {"sides": [], "lines": [], "dial": [], "notice": "", "choices": [], "signs": []}


def _plain(*texts: str) -> list[Line]:
    return [[[text]] for text in texts if text]


def caption_of_a_restart() -> dict[str, Any]:
    return _blank() | {"asking": "Starting again", "lines": _plain("A file has changed.")}


def caption_of_other_firmware(ended: bool, failure: str | None) -> dict[str, Any]:
    """`failure` is the traceback of which it died."""
    state = "is running" if not ended else "has crashed" if failure else "has ended"
    return _blank() | {
        "asking": f"Your program {state}",
        "lines": _plain("Save a file in its folder to start it again."),
        "notice": failure.strip().splitlines()[-1] if ended and failure else "",
    }


def caption_with_no_answer(powered: bool, screen: str) -> dict[str, Any]:
    state = "The firmware is not answering" if powered else "The board is switched off"
    return _blank() | {"asking": state, "lines": _as_it_reads(screen)}


def caption(
    status: Status, page: Status, lit: Lit, build: Build, screen: Callable[[], str] | None
) -> dict[str, Any]:
    """`status` and `page` are the console's answers. `screen` reads the OLED, if there is one."""
    blank = _blank()
    scores = zip(status["names"], status["scores"], _colours(status), strict=False)
    blank["sides"] = [list(side) for side in scores]
    if status["power"] == "asleep":
        lines = _plain("Touch any control to wake it.")
        return blank | {"asking": "The board is asleep", "lines": lines}
    if status["question"] == "self-test":
        lines = _as_it_reads(screen() if screen else "The console says what each step shows.")
        return blank | {"asking": "Self-test", "lines": lines}

    # The firmware may have been edited since these rows were read.
    kind = _KINDS.get(status["question"]) or kinds.Kind(status["question"], 0, "")
    on_the_lights = screen is None and kind.hole in _holes(lit[1], VIOLET)
    if on_the_lights:
        signs = list(_question_signs(status, kind, lit))
    else:
        put_out = _PUT_OUT_BY_PEGS_ONLY if page["pegs_only"] else ()
        signs = [sign for sign in _signs(status, kind, lit, build) if sign[1] not in put_out]
    asking, choices = _asking(status, kind), _choices(status, page, kind, on_the_lights)
    said = [asking, *(page["labels"].values() if choices else ())]
    pieces = pieces_of(page["calls"])
    if on_the_lights:  # They show the whole of a list at once.
        pieces = [piece for piece in pieces if not PAGE_NUMBER.fullmatch(piece.text)]
    lines = lines_of(pieces, page["name"], status, said, bool(kind.traits & kinds.CARD))
    if page["way_back"] not in status["notice"]:
        lines += _plain(page["way_back"])
    return blank | {
        "asking": asking,
        "lines": lines,
        "dial": _dial(status, kind),
        "notice": " ".join([status["notice"], *status["problems"]]).strip(),
        "choices": choices,
        "signs": signs,
    }


def player_name(status: Status, player: int) -> str:
    """Counting from 1. Partners share their side's name, so they carry their numbers too."""
    sides = len(status["scores"])
    name: str = status["names"][(player - 1) % sides]
    return f"{name}({player})" if status["players"] > sides else name


def _colours(status: Status) -> list[str]:
    return [colour.lower() for colour in status["colours"]]


def _asking(status: Status, kind: kinds.Kind) -> str:
    if status["selection"] == "winner":
        return f"{status['names'][status['winner'] - 1]} wins"
    plain = "How many points?" if kind is kinds.PEG else sentence(kind.title or kind.name)
    return str(status["title"] or plain)


def _as_it_reads(screen: str) -> list[Line]:
    """The self-test and the stop are no questions, so their words are read off the screen."""
    return _plain(" ".join(screen.replace("─", " ").split()))


def _is_a_card(option: object, kind: kinds.Kind) -> bool:
    if kind.traits & kinds.BY_RANK:
        return str(option)[:-1] in RANKS
    return bool(kind.traits & kinds.CARD) and option in RANKS


def _leaves_no_choice(status: Status, kind: kinds.Kind) -> bool:
    """A lone option only waits for OK, unless it is a card or an entry in a list."""
    listed = kind.page == kinds.LIST or kind.traits & kinds.BY_RANK
    return len(set(status["options"]) - {BACK_OPTION}) == 1 and not listed


def _dial(status: Status, kind: kinds.Kind) -> list[Part]:
    selection = status["selection"]
    if selection == "winner" or kind.traits & kinds.WORK:
        return []
    if _leaves_no_choice(status, kind) and selection != BACK_OPTION:
        return []
    if selection is None or (kind is kinds.PEG and not selection):
        return ["nothing yet"]
    if _is_a_card(selection, kind):
        return [{"card": selection}]
    words = sentence(status["label"] or str(selection))
    if status["value"]:
        words += f": {status['value']}"
    if status["points"] and kind is not kinds.PEG and selection != BACK_OPTION:
        words += f", for {status['points']} point" + "s" * (abs(status["points"]) != 1)
    return parts_of(words)


def _choices(
    status: Status, page: Status, kind: kinds.Kind, on_the_lights: bool
) -> list[dict[str, Any]]:
    """Each has its hole if the lights are asking, or else its key on a keypad."""
    in_the_lines = kind.traits & (kinds.BY_RANK | kinds.FIGURES)
    if not on_the_lights and (in_the_lines or _leaves_no_choice(status, kind)):
        return []
    holes = {option: hole_of(at) for at, option in enumerate(legend.labels_of(kind))}
    holes[BACK_OPTION] = BACK_HOLE
    keys = {option: RANKS[key - 1] for option, key in status["keys"].items()}
    choices = []
    for option in status["options"]:
        # The board may have moved on between the two answers, and is then asked again.
        label, value = sentence(page["labels"].get(option, option)), page["values"].get(option)
        place = str((holes if on_the_lights else keys).get(option, ""))
        place = "" if place == label else place
        choice = {"option": option, "chosen": option == status["selection"], "place": place}
        if _is_a_card(option, kind):
            choices.append(choice | {"card": option})
        elif kind is kinds.SUIT and option in _PIPS:
            choices.append(choice | {"words": f"{_PIPS[option]} {label}"})
        else:
            choices.append(choice | {"words": f"{label}: {value}" if value else label})
    return choices


def _question_signs(status: Status, kind: kinds.Kind, lit: Lit) -> Iterator[Sign]:
    """With no screen, the pegs have given way to the question."""
    yield "violet", f"Violet, hole {kind.hole} of track 2", "which question this is"
    yield "white", "Brightest on track 1", "the dial"
    if status["selection"] in status["values"]:
        if hole := status["values"][status["selection"]]:
            yield "amber", f"Hole {hole} of track 2", status["value"]
    elif kind is menu_kinds.CUT:
        yield "white", "Holes 1 to 13 of track 2", "each side's card, ace to king"
    else:
        if kind.traits & kinds.ENTRY or min(lit[1]) <= len(RANKS):
            yield "amber", "Holes 1 to 13 of track 2", "the cards so far, ace to king"
        for hole in _holes(lit[1], WHITE):
            figure = f"the count, or the points to peg: {hole - STREET}"
            yield "white", f"White, hole {hole} of track 2", figure


def _signs(status: Status, kind: kinds.Kind, lit: Lit, build: Build) -> Iterator[Sign]:
    def shows(ink: int) -> bool:
        return any(_holes(track, ink) for track in lit)

    if kind.traits & kinds.FIGURES and status["selection"] != "winner":
        yield "white", "Blinking on each track", "that side's figure"
        yield "amber", "Amber holes at the finish", "which figure it is"
        return
    playing, lap = not status["winner"], build.lap()
    if not playing and build.holes() == lap and max(status["scores"]) > lap:
        winner = status["winner"] - 1
        yield _colours(status)[winner], "The last five holes", f"{status['names'][winner]} has won"
    if status["points"]:
        yield "pale", "Pale peg", "where the points would land"
    if kind.traits & kinds.CARD and status["selection"]:
        yield "white", "White bar", "the card on the dial, a hole a rank"
    if playing and status["turn"]:
        yield "amber", "Amber bar", f"{player_name(status, status['turn'])}'s turn"
    elif playing and status["mode"] == "referee" and not status["refused"] and shows(AMBER):
        yield "amber", "Amber bar", "whose cards are being counted"
    if playing and status["dealer"]:
        colour = _colours(status)[(status["dealer"] - 1) % len(status["scores"])]
        yield colour, "Four faint holes", f"{player_name(status, status['dealer'])}'s crib"
    for name, colour, score, skunks in zip(
        status["names"], _colours(status), status["scores"], status["skunks"], strict=False
    ):
        if playing and score > lap:
            yield colour, "Every fifth hole", f"{name} is on the second lap"
        if skunks:
            yield "white", "White stripes", f"{name} was {'double ' * (skunks > 1)}skunked"
    if any(status["scores"]):
        yield "pale", "Bright and dim pegs", "a side's score, and the one before"
    if not all(status["scores"]):
        yield "pale", "Three fading holes", "that side has yet to score"
    if status["match"]:
        yield "violet", "Violet bar", "the match, with the game points won brighter"
    if shows(TEAL):
        yield "teal", "Teal", "a skunk line, or the finish"


def _holes(track: dict[int, Colour], ink: int) -> list[int]:
    return [hole for hole, colour in track.items() if _nearest_hue(colour) == ink >> 8]


@cache
def _nearest_hue(colour: Colour) -> int:
    def likeness(at: int) -> float:
        return sum(a * b for a, b in zip(colour, HUES[at], strict=True)) / math.hypot(*HUES[at])

    return max(range(len(HUES)), key=likeness)
