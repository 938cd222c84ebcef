"""The geometry of every shipped build's case."""

import json
import math

import pytest
import shapely

from cases import cuts, drawn, every_case, openings, with_role
from cribboard_sim.boards import boardfile
from cribboard_sim.boards.face import Face
from cribboard_sim.drawing import case, fittings, interior
from cribboard_sim.drawing.areas import area
from cribboard_sim.drawing.fittings import Choices
from cribboard_sim.drawing.stack import Stack
from cribboard_sim.errors import InputError
from helpers import board_data
from workshop.wiring import breadboard

CONTROLS = ("knob", "button", "screen", "keypad")


@every_case
def test_each_hole_has_a_cell_to_itself_over_its_led(build, pitch):
    face, layers = drawn(build, pitch)
    holes, cells = cuts(layers["face"], "hole"), cuts(layers["spacer"], "cell")
    assert len(holes) == sum(len(pixels) for _, pixels in face.board.build.tracks)
    assert len(cells) == sum(face.board.build.chains.values())
    pairs = shapely.STRtree(cells).query(holes, "intersects").T
    assert [hole for hole, _ in pairs] == list(range(len(holes)))
    assert len({cell for _, cell in pairs}) == len(holes)
    carrier = layers["carrier"]
    leds = cuts(carrier, "pixel") or [
        area(shape) for shape in carrier.engrave if getattr(shape, "role", "") == "leds"
    ]
    assert set(shapely.STRtree(leds).query(holes, "covered_by")[0]) == set(range(len(holes)))
    under = [cells[cell] for _, cell in pairs]
    assert max(shapely.distance(shapely.centroid(holes), shapely.centroid(under))) < 0.01
    assert shapely.covers(under, holes).all() and min(shapely.area(under)) > 19


@every_case
def test_no_cut_outs_overlap_or_come_near_an_edge(build, pitch):
    for sheet in drawn(build, pitch)[1].values():
        (outline,), inner = cuts(sheet, "outline"), openings(sheet)
        assert outline.is_valid and shapely.contains(outline.buffer(-3), inner).all()
        near = shapely.STRtree(inner).query(inner, "dwithin", distance=0.99)
        assert near.shape[1] == len(inner), sheet.name  # each is near only itself


@every_case
def test_the_layers_line_up_and_the_screws_miss_the_leds(build, pitch):
    face, layers = drawn(build, pitch)
    screws = cuts(layers["face"], "screw")
    assert len(screws) >= 8
    for sheet in layers.values():
        assert cuts(sheet, "screw") == screws
        assert cuts(sheet, "outline")[0].bounds == pytest.approx((0, 0, face.width, face.height))
    leds = shapely.MultiPoint(face.grid or [hole for track in face.holes for hole in track])
    assert min(leds.distance(screws)) > fittings.STRIP_WIDTH / 2 + 2


@every_case
def test_the_controls_and_the_controller_have_room(build, pitch):
    face, layers = drawn(build, pitch)
    controls = cuts(layers["face"], *CONTROLS)
    assert len(controls) == len(face.parts)
    for name in ("diffuser", "spacer", "carrier"):
        assert shapely.union_all(cuts(layers[name], "opening", *CONTROLS)).covers(
            shapely.MultiPolygon(controls)
        )
    room, plug = with_role(layers["carrier"].guide, "controller", "plug")
    hanging = shapely.MultiPolygon(cuts(layers["carrier"], "pixel", "opening", *CONTROLS))
    assert room.area >= 83 * 55 and hanging.disjoint(room | plug)
    for name in ("cavity", "pocket"):
        (wall,) = cuts(layers[name], "outline")
        assert wall.disjoint(room | plug)
        assert shapely.disjoint(wall, cuts(layers["carrier"], "opening", *CONTROLS)).all()


@every_case
def test_bootsel_can_be_pressed_through_the_back(build, pitch):
    layers = drawn(build, pitch)[1]
    (room,), (hole,) = (
        with_role(layers["carrier"].guide, "controller"),
        cuts(layers["back"], "bootsel"),
    )
    # The button is about 12.5 mm from the Pico's end, and 3.5 mm off its middle, towards pin 1.
    pico_end = room.centroid.x - 14.5 * 2.54 - 1.4
    assert hole.contains(shapely.Point(pico_end + 12.5, room.centroid.y - 3.5).buffer(4))


@every_case
def test_a_power_bank_slides_in_as_far_as_its_stops(build, pitch):
    face, layers = drawn(build, pitch)
    (wall,), banks = cuts(layers["pocket"], "outline"), with_role(layers["pocket"].guide, "bank")
    if (build, pitch) == ("traditional", None):
        assert not banks and "No power bank fits" in layers["pocket"].notes[-1]
        assert wall.disjoint(shapely.box(-1, face.height / 2 - 6, 30, face.height / 2 + 6))
        return
    (bank,), way = banks, interior.plan(face).pocket.inwards

    def slid(mm):
        return shapely.transform(bank, lambda points: points + [mm * step for step in way])

    assert wall.disjoint((slid(-200) | slid(-0.1)).convex_hull) and wall.intersects(slid(1))
    others = cuts(layers["carrier"], "opening", *CONTROLS)
    others += with_role(layers["carrier"].guide, "controller", "plug")
    assert shapely.disjoint(slid(30) | bank, others).all()
    assert cuts(layers["back"], "push")[0].intersects(bank)
    assert build != "panel" or bank.bounds[2:] == (150, face.height / 2 + 36)


@every_case
def test_the_wall_is_closed_but_for_the_switch_and_the_bank(build, pitch):
    layers = drawn(build, pitch)[1]
    edge = cuts(layers["face"], "outline")[0].buffer(-1).exterior

    def gap(name):
        return (edge - cuts(layers[name], "outline")[0]).length

    assert gap("gasket") == 0 and len(cuts(layers["gasket"], "void")) == 1
    assert gap("cavity") == pytest.approx(19.2) and round(gap("pocket")) in (14, 70, 74)
    (tie,), (plug,) = cuts(layers["cavity"], "tie"), with_role(layers["cavity"].guide, "plug")
    assert tie.distance(plug) < 150


@every_case
def test_the_stated_leads_reach_every_control(build, pitch):
    layers = drawn(build, pitch)[1]
    (room,) = with_role(layers["carrier"].guide, "controller")
    stated = int(layers["carrier"].notes[0].split(" mm leads")[0].split()[-1])
    farthest = max(room.centroid.distance(one.centroid) for one in cuts(layers["face"], *CONTROLS))
    assert farthest + 40 < stated <= 300


def test_the_panels_leads_are_common_jumpers_from_hole_to_part():
    face, layers = drawn("panel", None)
    middle = with_role(layers["carrier"].guide, "controller")[0].centroid
    places = {part.name: part.at for part in face.parts}
    parts = {
        "OLED": "screen",
        "Encoder": "knob",
        "Side 1": "side1",
        "Side 2": "side2",
        "Undo": "undo",
    }
    lengths = [
        # Face down, column a is on the far side, 14 mm from the middle.
        math.dist((middle.x + 2.54 * (int(link.start[1:]) - 15.5), middle.y - 14), places[part])
        for link in breadboard.links(face.board)
        for words, part in parts.items()
        if link.what.startswith(words)
    ]
    assert len(lengths) == 8 and max(lengths) + 2 * 20 < 200 and face.width <= 480


@pytest.mark.parametrize("thickness", [2, 2.7, 3, 3.175, 4, 5, 6, 7, 9, 10])
def test_everything_has_headroom_and_no_nut_touches_the_table(thickness):
    stack = Stack(thickness)
    depths = stack.depths()
    roof, floor = depths["carrier"][1], depths["back"][0]
    above_breadboard = floor - roof - fittings.BREADBOARD_HEIGHT
    assert above_breadboard > fittings.JUMPER_PLUG + fittings.JUMPER_BEND
    assert above_breadboard > fittings.CAPACITOR_HEIGHT
    assert floor - thickness > fittings.BUTTON_DEPTH + fittings.JUMPER_BEND
    assert floor - depths["pocket"][0] > fittings.BANK_HEIGHT
    assert depths["cavity"][1] - roof > fittings.ROCKER[1]
    assert fittings.NUT <= stack.screw - stack.height <= stack.foot - 3


@pytest.mark.parametrize(("oled", "glass"), [("0.96", (26.7, 19.3)), ("2.42", (60.5, 37))])
def test_the_window_takes_the_oleds_glass(oled, glass):
    sheet = case.LAYERS["face"](drawn("panel", None)[0], Choices(oled=oled))
    left, top, right, bottom = cuts(sheet, "screen")[0].bounds
    assert (right - left - 0.6, bottom - top - 0.6) == pytest.approx(glass)


@pytest.mark.parametrize(("thickness", "pocket", "walls", "screw"), [(3, 0, 5, 50), (6, 1, 3, 65)])
def test_the_thickness_sets_the_rest(thickness, pocket, walls, screw):
    face, choices = drawn("panel", None)[0], Choices(thickness)
    guides = case.LAYERS["face"](face, choices).guide
    assert sum(getattr(shape, "role", "") == "pocket" for shape in guides) == pocket
    assert f"Cut {walls}," in case.cavity(face, choices).notes[0]
    assert f"M3 × {screw} mm" in case.back(face, choices).notes[0]


@pytest.mark.parametrize(
    ("at", "layer", "complaint"),
    [
        ([-20, -35], "face", "the undo button runs into hole 30 of track 1"),
        ([97, -18], "face", "the knob runs into the undo button"),
        ([1, 0], "spacer", "the undo button runs into the LEDs"),
    ],
)
def test_a_control_in_the_way_is_refused_by_name(at, layer, complaint):
    data = board_data("panel")
    data["buttons"]["undo"]["at"] = at
    with pytest.raises(InputError, match=complaint):
        case.LAYERS[layer](Face(boardfile.parse("mine", json.dumps(data), "mine.json")), Choices())


def test_the_breadboard_joins_what_the_diagram_does():
    links = breadboard.links(boardfile.load("panel"))
    holes = [end for link in links for end in (link.start, link.end) if end[:1].islower()]
    assert len(set(holes)) == len(holes)

    def strip(end):
        return ("near" if end[0] <= "e" else "far", int(end[1:])) if end[:1].islower() else end

    def shifter(leg):
        return ("near", 22 + leg) if leg <= 7 else ("far", 37 - leg)

    joins = {(link.what.split()[0][:4], strip(link.start), strip(link.end)) for link in links}
    assert joins >= {
        ("Wire", ("far", 1), "5 V"),
        ("Wire", ("near", 4), shifter(2)),
        ("4.7", shifter(2), "GND"),
        ("330", shifter(3), ("near", 30)),
        ("LED", ("near", 30), ""),
        ("Wire", shifter(14), "5 V"),
        ("330", ("far", 20), ("far", 22)),
        ("Buzz", ("far", 22), ""),
        *(("Wire", shifter(leg), "GND") for leg in (1, 4, 5, 7, 9, 10, 12, 13)),
    }
