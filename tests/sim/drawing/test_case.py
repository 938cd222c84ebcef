"""The geometry of every shipped build's case."""

import json
from functools import cache

import pytest
import shapely
import shapely.affinity

from cribboard_sim.boards import boardfile
from cribboard_sim.boards.face import Face
from cribboard_sim.drawing import case, engraving, fittings, legend, lettering
from cribboard_sim.drawing.areas import area
from cribboard_sim.drawing.fittings import Choices
from cribboard_sim.drawing.shapes import Text
from cribboard_sim.errors import InputError
from helpers import board_data
from workshop.wiring import breadboard

BUILDS = boardfile.shipped()
LARGEST_SCREEN = Choices(oled="2.42")
CASES = [(build, None) for build in BUILDS] + [("pico", 1000 / 60)]
every_case = pytest.mark.parametrize(("build", "pitch"), CASES)


@cache
def drawn(build, pitch):
    face = Face(boardfile.load(build), pitch)
    return face, {name: draw(face, LARGEST_SCREEN) for name, draw in case.LAYERS.items()}


def cuts(sheet, *roles):
    return [area(cut) for cut in sheet.cut if cut.role in roles]


def openings(sheet):
    return [area(cut) for cut in sheet.cut if cut.role != "outline"]


def lettered(text):
    width = lettering.width(text.text, text.size, text.bold)
    left = text.at[0] - width * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
    half = text.size * lettering.CAP_HEIGHT / 2
    box = shapely.box(left, text.at[1] - half, left + width, text.at[1] + half)
    return shapely.affinity.rotate(box, text.angle, text.at)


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
    (wall,) = cuts(layers["cavity"], "outline")
    kinds = ("knob", "button", "screen", "keypad")
    controls = cuts(layers["face"], *kinds)
    assert len(controls) == len(face.parts)
    for name in ("diffuser", "spacer", "carrier"):
        assert shapely.union_all(cuts(layers[name], "opening", *kinds)).covers(
            shapely.MultiPolygon(controls)
        )
    (room,) = [area(one) for one in layers["cavity"].guide if not isinstance(one, Text)]
    hanging = shapely.MultiPolygon(cuts(layers["carrier"], "pixel", "opening", *kinds))
    assert room.area >= 83 * 55 and room.disjoint(hanging) and wall.disjoint(hanging | room)
    plug = shapely.box(-1, face.height / 2 - 6, room.bounds[0], face.height / 2 + 6)
    assert plug.disjoint(wall)


@every_case
def test_no_words_on_the_face_are_cut_through_or_run_together(build, pitch):
    sheet = drawn(build, pitch)[1]["face"]
    words = [lettered(shape) for shape in sheet.engrave if isinstance(shape, Text)]
    assert not shapely.STRtree(openings(sheet)).query(words, "intersects").size
    assert shapely.STRtree(words).query(words, "intersects").shape[1] == len(words)
    assert cuts(sheet, "outline")[0].buffer(-8).contains(shapely.MultiPolygon(words))


def engraved(build):
    shapes = engraving.engraving(Face(boardfile.load(build)))
    return {shape.text.replace("\xa0", " "): shape for shape in shapes if isinstance(shape, Text)}


def test_the_face_says_what_a_player_needs():
    words = engraved("panel")
    assert {"START", "FINISH", "10", "60 double skunk", "90 skunk", "Undo"} <= words.keys()
    assert (words["Side 1"].angle, words["Side 2"].angle) == (180, 0)
    assert {"10 · 70", "30 · 90 skunk", "60 double skunk · 120"} <= engraved("traditional").keys()
    wood = Face(boardfile.load("knob")).legend
    assert " ".join(text.text for text in wood).split() == (
        " ".join([legend.HOW_TO_READ, *legend.lines()]).split()
    )
    assert all(text in drawn("knob", None)[1]["face"].engrave for text in wood)
    assert not drawn("pico", None)[0].legend


@pytest.mark.parametrize(("oled", "glass"), [("0.96", (26.7, 19.3)), ("2.42", (60.5, 37))])
def test_the_window_takes_the_oleds_glass(oled, glass):
    sheet = case.LAYERS["face"](drawn("panel", None)[0], Choices(oled=oled))
    left, top, right, bottom = cuts(sheet, "screen")[0].bounds
    assert (right - left - 0.6, bottom - top - 0.6) == pytest.approx(glass)


@pytest.mark.parametrize(("thickness", "pocket", "walls", "screw"), [(3, 0, 8, 40), (6, 1, 4, 55)])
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
        ([116, -10], "face", "the knob runs into the undo button"),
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
        ("Pane", ("near", 30), ""),
        ("Wire", shifter(14), "5 V"),
        *(("Wire", shifter(leg), "GND") for leg in (1, 4, 5, 7, 9, 10, 12, 13)),
    }
