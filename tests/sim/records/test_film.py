"""`cribboard play --film`."""

import pytest
from PIL import Image, ImageChops, ImageStat

from cribboard_sim import cli
from cribboard_sim.records.film import FilmedBench


@pytest.fixture
def record(tmp_path):
    (tmp_path / "game").write_text("game pegboard\npeg 1 3", encoding="utf-8")
    return str(tmp_path / "game")


@pytest.mark.parametrize("name", ["game.gif", "game.WEBP"])
def test_a_film_moves_and_ends_as_the_board_does(tmp_path, record, capsys, name):
    film, still = tmp_path / name, tmp_path / "end.png"
    assert cli.main(["play", "--film", str(film), "--picture", str(still), record]) == 0
    assert "3-0" in capsys.readouterr().out
    with Image.open(film) as frames, Image.open(still) as end:

        def unlike_the_end(frame):
            """How many pixels of the tracks differ plainly."""
            frames.seek(frame)
            difference = ImageChops.difference(frames.convert("RGB"), end).convert("L")
            tracks = difference.crop((0, 0, end.width * 2 // 3, end.height))
            return ImageStat.Stat(tracks.point(lambda level: level > 40)).sum[0]

        assert frames.n_frames > 3 and frames.info["loop"] == 0
        assert unlike_the_end(0) > 200 and unlike_the_end(frames.n_frames - 1) < 20


def test_idle_time_adds_to_a_frames_length_and_not_to_the_frames(tmp_path):
    with FilmedBench("pico") as bench:
        bench.settle()
        bench.roll()
        bench.wait(30_000)
        assert len(bench._moments) == 1
        bench.save_film(tmp_path / "idle.gif")
    with Image.open(tmp_path / "idle.gif") as film:
        assert film.info["duration"] == pytest.approx(30_000, abs=80)


@pytest.mark.parametrize(
    ("name", "records", "complaint"),
    [
        ("game.mp4", 1, "must end in .gif or .webp"),
        ("absent/game.gif", 1, "no such folder"),
        ("game.gif", 2, "--film takes one record"),
    ],
)
def test_a_film_that_cannot_be_made_is_refused(tmp_path, record, capsys, name, records, complaint):
    assert cli.main(["play", "--film", str(tmp_path / name), *[record] * records]) == 2
    assert complaint in capsys.readouterr().err
