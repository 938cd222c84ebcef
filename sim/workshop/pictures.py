"""`make pictures`: every picture in the docs, and the generated parts of the guide."""

from PIL import Image

from cribboard_sim import sources
from cribboard_sim.bench import Bench
from cribboard_sim.boards import boardfile
from cribboard_sim.boards.face import Face
from cribboard_sim.boards.plane import corners
from cribboard_sim.drawing import card, case, picture
from cribboard_sim.drawing.fittings import Choices
from cribboard_sim.drawing.formats import svg
from cribboard_sim.drawing.formats.spread import spread
from cribboard_sim.drawing.formats.tiles import PAPERS
from cribboard_sim.drawing.shapes import Patch, Sheet
from cribboard_sim.drawing.stack import Stack
from cribboard_sim.driving.driver import Driver
from cribboard_sim.records import reader
from cribboard_sim.records.film import FilmedBench
from workshop import wiring
from workshop.wiring import breadboard, first_light, side_view

FOLDER = sources.ROOT / "docs" / "pictures"
_MID_GAME = "game pegboard start=58,49\npeg 2 12\npeg 1 9\ndealer 2"


def _playing(text: str, board: str = "pico") -> tuple[Bench, Driver]:
    bench = Bench(board)
    driver = Driver(bench)
    driver.play(reader.parse(text))
    bench.settle()
    return bench, driver


def _save_board(bench: Bench, name: str) -> None:
    bench.wait(300)
    bench.picture().save(FOLDER / f"{name}.jpg", quality=82)


def _screen(bench: Bench, after_ms: int = 300) -> Image.Image:
    bench.wait(after_ms)
    return picture.oled(bench.screen_pixels())


def _save_screens(name: str, screens: list[Image.Image]) -> None:
    width, height = screens[0].width + 12, screens[0].height + 12
    sheet = Image.new("RGB", (width * len(screens), height), (70, 44, 24))
    for index, screen in enumerate(screens):
        sheet.paste(screen, (index * width + 6, 6))
    sheet.quantize(4).save(FOLDER / f"{name}.png")


def animation() -> None:
    with FilmedBench("pico") as bench:
        Driver(bench).play(reader.parse(_MID_GAME))
        bench.settle()
        bench.roll()
        bench.wait(640)
        for detents, side in ((8, "side1"), (0, "side2"), (14, "side2")):
            for _ in range(detents):
                bench.turn(1)
                bench.wait(160)
            bench.wait(400)
            bench.press(*[side] * (1 if detents else 2))
            bench.wait(1760)
        bench.save_film(FOLDER / "game.webp")


def counter() -> None:
    bench, driver = _playing(_MID_GAME)
    driver.select(8)
    _save_board(bench, "ghosts")
    driver.press("undo")
    driver.press("ok")
    for rank in ("K", "6", "7"):
        driver.choose(rank)
    driver.select("8")
    screens = [_screen(bench)]
    driver.press("ok")
    driver.press("ok")
    _save_screens("counter", [*screens, _screen(bench, 1300), _screen(bench, 6000)])
    bench.power_off()


def referee() -> None:
    bench, driver = _playing("game referee")
    driver.select("4")
    screens = [_screen(bench)]
    driver.press("ok")
    for rank in ("7", "8"):
        driver.choose(rank)
    screens.append(_screen(bench))
    driver.choose("9")
    _save_board(bench, "referee")
    driver.choose("K")
    _save_screens("play", [*screens, _screen(bench)])
    for choice in ("yes", "Q", "8", "8", "9"):
        driver.choose(choice)
    screens = [_screen(bench, 9000)]
    for choice in ("plain", "plain", "A", "2"):
        driver.choose(choice)
    screens.append(_screen(bench))
    driver.menu("results")
    _save_screens("show", [*screens, _screen(bench)])
    bench.power_off()


def notebook() -> None:
    with Bench(settings='CRIB_NAME_1 = "Ann"\nCRIB_NAME_2 = "José"') as bench:
        driver = Driver(bench)
        for game in (
            "0,104\ncount 2 4 5 5 6 6",
            "0,88\npeg 1 121",
            "0,113\ncount 1 6 7 8 8 K\npeg 1 121",
        ):
            driver.play(reader.parse("game pegboard start=" + game))
        screens = [_screen(bench, 5000)]
        driver.menu("notebook")
        driver.choose("totals")
        screens.append(_screen(bench))
        driver.press("ok")
        driver.choose("games")
        _save_screens("notebook", [*screens, _screen(bench)])


def coach() -> None:
    with Bench() as bench:
        driver = Driver(bench)
        driver.menu("coach")
        for choice in ("throw", "mine", "2", "4", "5", "6", "J", "Q"):
            driver.choose(choice)
        screens = [_screen(bench, 600)]
        bench.hold("ok")
        driver = Driver(bench)
        driver.menu("coach")
        driver.choose("practice")
        driver.choose(2)
        screens.append(_screen(bench, 9000))
        driver.play_the_board()
        while not (driver.asks("lay") and driver.status["count"]):
            if driver.status["options"]:
                driver.choose(driver.status["options"][0])
            bench.wait(500)
            driver = Driver(bench)
        bench.turn(2)
        _save_screens("coach", [*screens, _screen(bench)])


def no_screen() -> None:
    bench, driver = _playing(_MID_GAME, "knob")
    driver.press("ok")
    for rank in ("K", "6", "7"):
        driver.choose(rank)
    driver.select("9")
    _save_board(bench, "no-screen")
    bench.power_off()


def builds() -> None:
    for name, game in (
        *((name, _MID_GAME) for name in ("strip", "panel", "oval", "duo", "traditional", "keypad")),
        ("three-track", "game pegboard players=3 start=58,49,40\npeg 1 9\npeg 2 4\npeg 3 16"),
    ):
        bench, _ = _playing(game, name)
        _save_board(bench, name)
        bench.power_off()


def _save_drawing(name: str, sheet: Sheet, border: float = 6) -> None:
    """On white, since a page may be dark."""
    width, height = sheet.size
    paper = corners((width / 2, height / 2), (width + 2 * border, height + 2 * border))
    sheet.patches.insert(0, Patch(paper, (255, 255, 255)))
    (FOLDER / f"{name}.svg").write_bytes(svg.write(sheet, border))


def drawings() -> None:
    panel = boardfile.load("panel")
    face, choices = Face(panel), Choices(3, "2.42", "Fifteen two, fifteen four", ("Ann", "Bob"))
    layers = [draw(face, choices) for draw in case.LAYERS.values()]
    _save_drawing("template", spread("cribboard panel", layers[:1]))
    _save_drawing("case", spread("cribboard panel", layers[1:]))
    carrier = case.carrier(Face(boardfile.load("pico")), choices)
    _save_drawing("carrier", spread("cribboard pico", [carrier]))
    _save_drawing("card", card.draw(panel, PAPERS["a4"], Choices()), border=0)
    _save_drawing("side-view", side_view.draw(Stack(choices.thickness)))
    _save_drawing("breadboard", breadboard.draw(panel))
    _save_drawing("first-light", first_light.draw(boardfile.load("strip")))


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for make in (animation, counter, referee, notebook, coach, no_screen, builds, drawings):
        make()
    for path, content in wiring.files().items():
        path.write_bytes(content)
