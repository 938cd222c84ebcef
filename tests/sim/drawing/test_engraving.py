"""The words and marks on the face."""

import math

import pytest
import shapely

from cases import CHOICES, cuts, drawn, every_case, openings
from cribboard_sim.boards import boardfile
from cribboard_sim.boards.face import Face
from cribboard_sim.drawing import card, engraving, legend
from cribboard_sim.drawing.areas import words_area
from cribboard_sim.drawing.formats.tiles import PAPERS
from cribboard_sim.drawing.outlines import outlined
from cribboard_sim.drawing.shapes import Sheet, Text


def texts(shapes):
    return [shape for shape in shapes if isinstance(shape, Text)]


@every_case
def test_no_words_on_the_face_are_cut_through_or_run_together(build, pitch):
    sheet = drawn(build, pitch)[1]["face"]
    words = [words_area(text) for text in texts(sheet.engrave)]
    assert not shapely.STRtree(openings(sheet)).query(words, "intersects").size
    assert shapely.STRtree(words).query(words, "intersects").shape[1] == len(words)
    assert cuts(sheet, "outline")[0].buffer(-5).contains(shapely.MultiPolygon(words))


@every_case
def test_each_name_is_by_its_own_control_or_else_on_the_far_edge(build, pitch):
    face, layers = drawn(build, pitch)
    words = texts(layers["face"].engrave)
    controls = {part.switch or part.name: part.at for part in face.parts}
    for side, name in enumerate(CHOICES.names, 1):
        (text,) = [text for text in words if name in text.text]
        if f"side{side}" in controls:
            assert math.dist(text.at, controls[f"side{side}"]) < 20
            assert not any(f"Side {side}" in text.text for text in words if text not in face.legend)
        else:
            assert f"Side {side}: {name}" in text.text and text.at[1] < 13


@every_case
def test_arrows_on_uncut_wood_point_to_the_next_hole(build, pitch):
    face, layers = drawn(build, pitch)
    arrows = [one.points for one in layers["face"].engrave if getattr(one, "role", "") == "arrow"]
    steps = [track[at : at + 2] for track in face.holes for at in range(1, len(track) - 1, 10)]
    for (barb, tip, _), (behind, ahead) in zip(arrows, steps, strict=True):
        assert face.hole_diameter / 2 < math.dist(tip, ahead) < math.dist(tip, behind)
        assert math.dist(barb, behind) > face.hole_diameter / 2


def engraved(build):
    shapes = engraving.engraving(Face(boardfile.load(build)))
    return {text.text.replace("\xa0", " "): text for text in texts(shapes)}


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


def test_the_legend_can_grow_on_a_board_and_a_card_that_cannot(monkeypatch):
    board, longer = boardfile.load("knob"), [*legend.lines(), *legend.lines()[:4]]
    monkeypatch.setattr(legend, "lines", lambda: longer)
    for pitch, height in ((None, 236), (1000 / 60, 243)):
        face = Face(board, pitch)
        assert face.height == height and max(text.at[1] for text in face.legend) < height - 13
        assert face.legend[0].size > 2.8
    assert min(text.size for text in texts(card.draw(board, PAPERS["letter"], CHOICES).engrave)) > 2


@pytest.mark.parametrize(("anchor", "angle"), [("start", 0), ("middle", -90), ("end", 180)])
def test_outlines_lie_where_their_text_did(anchor, angle):
    text = Text((50, 20), "HELEN", 10, anchor, angle, bold=True)
    sheet = outlined(Sheet("words", (100, 100), engrave=[text]))
    ink = shapely.MultiPolygon([shapely.Polygon(edge) for edge in sheet.outlined[0].edges])
    assert not sheet.engrave and ink.bounds == pytest.approx(words_area(text).bounds, abs=0.8)


def test_outlines_are_upright_and_keep_their_counters():
    sheet = outlined(Sheet("words", (99, 99), engrave=[Text((0, 0), one, 10) for one in "LBÇ"]))
    ell, bee, cedilla = (words.edges for words in sheet.outlined)
    weight = shapely.Polygon(ell[0]).centroid
    assert weight.x < 0 < weight.y and (len(bee), len(cedilla)) == (3, 1)
