"""`cribboard template`'s files, read back."""

import math
import re
from xml.etree import ElementTree

import ezdxf
import pytest
from pdfminer.high_level import extract_pages, extract_text
from pdfminer.layout import LTCurve, LTLine, LTTextBox

from cribboard_sim import cli
from cribboard_sim.boards import boardfile
from cribboard_sim.boards.face import Face
from cribboard_sim.drawing import card, legend
from cribboard_sim.drawing.fittings import Choices
from cribboard_sim.drawing.formats.tiles import PAPERS
from cribboard_sim.drawing.shapes import Text

MM = 25.4 / 72
DEDICATION = 'Деду & "Zoë" <3 (αγάπη) \\P'


@pytest.fixture
def template(tmp_path):
    def write(name, *flags):
        assert cli.main(["template", *flags, "-o", str(tmp_path / name)]) == 0
        return tmp_path / name

    return write


def holes_of(build, pitch=None):
    return [hole for track in Face(boardfile.load(build), pitch).holes for hole in track]


def farthest(wanted, found):
    return max(min(math.dist(hole, other) for other in found) for hole in wanted)


def circles(page, diameter):
    """Their centres, in millimetres from the page's top left corner."""
    return [
        ((one.x0 + one.x1) / 2 * MM, (page.height - (one.y0 + one.y1) / 2) * MM)
        for one in page
        if isinstance(one, LTCurve)
        and math.dist((one.width * MM, one.height * MM), (diameter, diameter)) < 0.02
    ]


@pytest.mark.parametrize(
    ("build", "paper", "pitch", "count"),
    [("panel", "letter", None, 2), ("three-track", "a4", 20, 6)],
)
def test_the_pdfs_pages_join_up_with_every_hole_in_place(template, build, paper, pitch, count):
    path = template("f.pdf", "--board", build, "--paper", paper, *["--pitch", "20"] * bool(pitch))
    pages = list(extract_pages(path))
    holes, screws = [], []
    for number, page in enumerate(pages, 1):
        text = " ".join(box.get_text() for box in page if isinstance(box, LTTextBox))
        size = page.width * MM, page.height * MM
        assert sorted(size) == pytest.approx(PAPERS[paper], abs=0.01)
        assert f"page {number} of {count}" in text and "100 mm" in text
        lines = [line for line in page if isinstance(line, LTLine)]
        assert any(line.width * MM == pytest.approx(100, abs=0.01) for line in lines)
        crosses = [((x.x0 + x.x1) / 2 * MM, size[1] - x.y0 * MM) for x in lines if x.height < 0.01]
        assert farthest(circles(page, 4), crosses) < 0.01
        # As at the table: this page's first target goes on the last of the page before.
        (left, top), *_, (right, bottom) = sorted(circles(page, 6.6))
        assert min(left, top, size[0] - right, size[1] - bottom) > 15
        row, column = map(int, re.search(r"row (\d+) of \d+, column (\d+)", text).groups())
        for found, across in ((holes, 4), (screws, 3.2)):
            found += [
                (x + (column - 1) * (right - left), y + (row - 1) * (bottom - top))
                for x, y in circles(page, across)
                if left - 7 + across / 2 < x < right + 7 - across / 2
            ]
    corner = min(screws, key=sum)
    holes = [(x - corner[0] + 8, y - corner[1] + 8) for x, y in holes]
    wanted = holes_of(build, pitch)
    assert len(pages) == count and farthest(wanted, holes) < 0.1 and farthest(holes, wanted) < 0.1


@pytest.mark.parametrize("build", ["panel", "oval"])
def test_the_dxf_has_every_hole_in_place(template, build):
    document = ezdxf.readfile(
        template("f.dxf", "--board", build, "--dedication", "板 " + DEDICATION)
    )
    face, space = Face(boardfile.load(build)), document.modelspace()
    assert document.units == ezdxf.units.MM and not document.audit().has_errors
    assert {entity.dxf.layer for entity in space} == {"cut", "engrave", "guide"}
    holes = [
        (circle.dxf.center.x, face.height - circle.dxf.center.y)
        for circle in space.query('CIRCLE[layer=="cut"]')
        if circle.dxf.radius == face.hole_diameter / 2
    ]
    assert len(holes) == 242 and farthest(holes_of(build), holes) < 0.1
    assert [text.dxf.text for text in space.query('TEXT[layer=="engrave"]')] == ["板"]
    rim = [line for line in space.query('LWPOLYLINE[layer=="engrave"]') if 5 < line[0][1] < 11]
    assert len(rim) > len(DEDICATION.replace(" ", "")) and all(line.closed for line in rim)


@pytest.mark.parametrize(
    ("flags", "pitch"),
    [([], 1000 / 60), (["--leds-per-metre", "144"], 1000 / 144), (["--board", "panel"], 10)],
)
def test_the_svg_is_full_size(template, flags, pitch):
    svg = ElementTree.parse(template("f.SVG", *flags, "--dedication", "板 " + DEDICATION)).getroot()
    assert [svg.get("width"), svg.get("height")] == [
        n + "mm" for n in svg.get("viewBox").split()[2:]
    ]
    layers = {group.get("id"): group for group in svg.findall("{*}g")}
    holes = [
        (float(c.get("cx")), float(c.get("cy"))) for c in layers["cut"] if c.get("class") == "hole"
    ]
    assert len(set(holes)) == 242 and holes[29][0] - holes[0][0] == pytest.approx(
        29 * pitch, abs=0.01
    )
    assert [text.text for text in layers["engrave"].iterfind(".//{*}text")] == ["板"]
    titles = {title.text.strip() for title in layers["engrave"].iterfind("{*}path/{*}title")}
    assert {"90 skunk", DEDICATION} <= titles
    assert re.search("data in from GP2.*100 mm", "".join(layers["guide"].itertext()), re.DOTALL)


def test_the_command_says_what_stays_text(template, capsys):
    template("f.svg", "--board", "panel", "--names", "Ann,Дед")
    assert "stays text" not in capsys.readouterr().out
    template("f.svg", "--board", "panel", "--dedication", "For סבא דוד, with love")
    assert "letters of 'סבא דוד', so that stays text" in capsys.readouterr().out


def test_a_name_with_no_suffix_gets_svg(template):
    assert ElementTree.parse(template("face", "--board", "panel")).getroot().tag.endswith("}svg")


def test_rows_that_are_wider_than_the_pitch_are_pointed_out(template, capsys):
    template("f.svg", "--board", "panel", "--pitch", "10")
    assert "A row is" not in capsys.readouterr().out
    template("f.svg", "--board", "traditional", "--pitch", "10")
    assert "A row is 13 mm" in capsys.readouterr().out


def test_the_whole_case_is_eight_pieces_that_do_not_overlap(template, capsys):
    space = ezdxf.readfile(template("c.dxf", "--board", "panel", "--draw", "case")).modelspace()
    boxes = [
        ezdxf.math.BoundingBox2d(line.vertices())
        for line in space.query('LWPOLYLINE[layer=="cut"]')
    ]
    spans = sorted((box.extmin.y, box.extmax.y) for box in boxes if box.size.x > 470)
    assert len(spans) == 8 and all(spans[n][1] < spans[n + 1][0] for n in range(7))
    assert "one layer at a time" in capsys.readouterr().out


def test_the_card_is_one_page_of_text(template):
    flags = "--board", "duo", "--dedication", DEDICATION, "--names", "Zoë, <Bob>"
    path = template("c.pdf", "--draw", "card", *flags)
    page, after = extract_text(path).split("\f")
    assert DEDICATION in page and "Turn your own knob" in page and not after
    assert "<Bob>" in page


@pytest.mark.parametrize("build", boardfile.shipped())
def test_the_card_is_readable_and_fits_its_build(build):
    board = boardfile.load(build)
    sheet = card.draw(board, PAPERS["letter"], Choices(names=("Ann", "Bob", "Cy")))
    texts = [one for one in sheet.engrave if isinstance(one, Text)]
    assert min(text.size for text in texts) > 2.1 and max(text.at[1] for text in texts) < 270
    words = " ".join(" ".join(text.text for text in texts).split())
    assert "Ann, Bob and Cy" in words and "crib of 0" in words
    assert ("Sound" in words.split("With no screen")[0]) == (build == "panel")
    assert ("knob" in words) == bool(board.build.knobs)
    assert ("Keep Undo down" in words) == board.build.has("undo")
    assert ("second lap" in words) == (build == "traditional")
    assert (" ".join(legend.lines()[-1].split()) in words) == (not board.build.screen)


@pytest.mark.parametrize(
    ("name", "flags", "complaint"),
    [
        ("f.png", [], "must end in .pdf, .svg or .dxf"),
        ("f.pdf", ["--dedication", "爺爺"], "no 爺: write an .svg"),
        ("f.dxf", ["--dedication", "爺%%d爺"], "reads %% as a code"),
        ("f.svg", ["--dedication", "a\x07"], "plain text, with no '\\x07'"),
        ("f.svg", ["--dedication", "very " * 40], "too long"),
        ("f.svg", ["--dedication", "爺" * 60], "too long"),
        ("f.svg", ["--names", "Ann"], "two or three names"),
        ("f.svg", ["--names", "Ann,B\x07b"], "--names must be plain text"),
        ("f.svg", ["--names", "Ann," + "Bob" * 20], "too long for the wood beside its button"),
        ("f.svg", ["--thickness", "nan"], "2 to 10 mm"),
        ("f.dxf", ["--draw", "card"], "for printing"),
    ],
)
def test_a_refusal_leaves_the_old_file_alone(tmp_path, capsys, name, flags, complaint):
    (tmp_path / name).write_bytes(b"mine")
    assert cli.main(["template", "--board", "panel", *flags, "-o", str(tmp_path / name)]) == 2
    assert complaint in capsys.readouterr().err and (tmp_path / name).read_bytes() == b"mine"
