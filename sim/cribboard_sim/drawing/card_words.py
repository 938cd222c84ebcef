"""What the player's card says, for one build's controls. docs/playing.md is the whole manual."""

from dataclasses import dataclass

from cribboard.build import Build
from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.boards.layout import Layout

Rows = list[tuple[str, str]]

# Each light is drawn as holes: upper case is bright, lower case faint, and a dot is dark.
# R is a side's colour, P pale, A amber, T teal, V violet and W white.
_LIGHTS = [
    (".r...R.", "The front peg, and the back peg behind it"),
    (".R...P.", "Where the dialled points would land"),
    ("rrr....", "At the start: that side has not scored"),
    (".rrrr..", "Far from the pegs: that side's crib"),
    (".RAAAA.", "That side's turn, in a refereed game"),
    (".rr.rr.", "Either bar with a gap: the partner's"),
    ("wwwww..", "The rank of the card on the dial"),
    ("...t...", "A skunk line: get past it"),
    ("t.W.W.W", "That side was skunked"),
    (".VVvvv.", "The match: bright holes are won"),
    ("AAAAAAA", "One flash: refused. If it keeps blinking, there is a problem"),
]
_SECOND_LAP = ("r....r.", "Every fifth hole: the second lap")

_SCORES = [
    ("Fifteen", "2, and the same for 31 in the play"),
    ("Pair", "2; three of a kind 6; four 12"),
    ("Run", "1 a card, for three or more"),
    ("Flush", "4, or 5 with the starter. A crib needs all five"),
    ("Jack", "1 in a hand, of the starter's suit. 2 to the dealer if it is cut"),
    ("Last card", "1, when nobody can lay another"),
    ("Skunk", "Losing on 90 or fewer. On 60 or fewer, a double skunk"),
]


@dataclass(frozen=True)
class _Hands:
    """How this build's players give their orders."""

    build: Build
    ok_is_knob: bool
    own: str  # "knob", "button", or "" if the sides have no control of their own

    @property
    def yours(self) -> str:
        return "push your knob" if self.own == "knob" else "press your button"


def lights(build: Build) -> Rows:
    return _LIGHTS + [_SECOND_LAP] * (build.lap() == 60)


def sections(board: BoardFile, names: tuple[str, ...]) -> dict[str, Rows]:
    switches = {part.switch for part in Layout(board.data).parts}
    own = "knob" if "side1" in switches else "button" * board.build.has("side1")
    hands = _Hands(board.build, "ok" in switches, own)
    sides = [(f"Side {number}", name) for number, name in enumerate(names, 1)]
    return {
        "The controls": sides + _controls(hands),
        "Pegging": _pegging(hands),
        "Slips": _slips(hands),
        "Counting a hand": _counting(hands),
        "The referee": _referee(hands),
        "The menu: hold OK": _menu(board.build),
        "What scores": _SCORES,
    }


def _controls(hands: _Hands) -> Rows:
    build = hands.build
    ways = [
        *["Turn your own knob"] * (len(build.knobs) == 2),
        *["Turn the knob"] * (len(build.knobs) == 1),
        *["Up and Down, which repeat when held"] * build.has("up"),
        *["A key is its number (Q is 12); 2 then 10 is 20"] * bool(build.keypad),
    ]
    rows = [("Dial", ". Or: ".join(ways))]
    if build.keypad:
        rows.append(
            (
                "Keys",
                "A rank's key enters that card. In a list, press an item's key; Go turns the page",
            )
        )
    elif hands.ok_is_knob:
        rows.append(("OK", "Press the knob"))
    return [
        *rows,
        ("Hold", "Keep it down for a second"),
        ("Wake it", "Touch any control: that does nothing else. Every move is already saved"),
    ]


def _pegging(hands: _Hands) -> Rows:
    build = hands.build
    by_dial = "Dial, OK, dial the side, OK"
    back = ("Peg back", "Go makes the points minus" if build.keypad else "Dial below zero")
    if not hands.own:
        crib = ("Peg your crib", "Dial, OK, dial to your crib, OK. The deal passes")
        dealer = ("Whose crib", "Dealer, in the menu. That also passes a crib of 0")
        return [("Peg", by_dial), crib, back, dealer]
    return [
        ("Peg 1 or 2", f"{hands.yours.capitalize()} once or twice"),
        ("Peg more", f"Dial, then {hands.yours}"),
        ("Peg your crib", f"Dial, then hold your {hands.own} down. The deal passes"),
        ("Mark your crib", f"Hold your {hands.own} down"),
        ("A crib of 0", f"The next dealer holds their {hands.own} down"),
        back,
        *[("A third player", by_dial)] * (not build.has("side3")),
    ]


def _slips(hands: _Hands) -> Rows:
    build = hands.build
    undo = "Undo" if build.has("undo") else "Undo, first in the menu"
    transfer = ("Wrong side", f"Keep Undo down, and press the {hands.own} of the side that scored")
    return [
        ("Take it back", f"{undo}, as often as you like, a win included"),
        *[transfer] * bool(build.has("undo") and hands.own),
        ("An older move", "Moves, in the menu, lists the recent ones to correct"),
        ("The last game", "Undo before a new game's first move brings it back"),
    ]


def _counting(hands: _Hands) -> Rows:
    build = hands.build
    enter = "key each card" if build.keypad else "dial each card and press OK"
    peg = hands.yours.capitalize() if hands.own else "OK, dial the side, OK"
    return [
        ("Enter it", f"OK, then {enter}, the starter first"),
        ("Flush or crib", "Choose it once the count is shown"),
        ("Peg it", peg),
    ]


def _referee(hands: _Hands) -> Rows:
    build = hands.build
    if build.keypad:
        lay, go = "Key each card as it is laid", "Press Go, or just key the next card"
    else:
        lay = f"Dial each card, and {hands.yours if hands.own else 'press OK'}"
        go = "Over 21, Go is on the dial. Or just enter the next card"
    return [
        ("Begin", "Referee, in the menu. Say who deals, and enter the starter"),
        ("The play", lay),
        ("Go", go),
        ("The show", "OK pegs each hand. Then enter the crib's four cards"),
    ]


def _menu(build: Build) -> Rows:
    others = "Moves, Referee, Dealer, Muggins, Suits, Brightness, Lights, "
    others += "Sound, " * bool(build.buzzer)
    return [
        ("New game", "Players, 121 or 61, head starts and matches. After a win, OK twice"),
        ("Results", "This game's points from pegging, hands and cribs"),
        ("Notebook", "The tally of every game on this board"),
        *[("Learn and play", "What to throw, counting practice, or a game alone")]
        * bool(build.screen),
        ("Also", others + "colours and Self-test"),
        ("To leave", "Hold OK again" + ", or Undo" * build.has("undo")),
    ]
