"""How soon a chip starts, and how soon it answers a control."""

from statistics import median

from cribboard.rules import moves
from cribboard_sim.driving.driver import Driver
from cribboard_sim.records.reader import Record
from workshop.benchmark.common import chip_for, report
from workshop.evening import pegboard_game, refereed_game, saved
from workshop.stopwatch import TimedBench


def _woken(name: str, flash: bytes, source: bool = False) -> TimedBench:
    chip = chip_for(flash=flash, source=source)
    began = chip.now
    ready = chip.start()
    chip.wait(3000 if source else 1500)
    moments = (chip.frames_after(began)[0] - began, ready, chip.drawing_after(began)[-1] - began)
    figures = " / ".join(f"{ms / 1000:.2f}" for ms in moments)
    report(f"{name}: first light / input / screen, s", figures)
    return chip


def _last_deal(game: Record) -> tuple[int, int]:
    """The steps of the last whole one."""
    starters = [at for at, s in enumerate(game.steps) if s.move and s.move.kind == moves.STARTER]
    return starters[-2], starters[-1]


def start() -> None:
    fresh, game = saved(pegboard_game(), 0), refereed_game(3)
    after_a_game = saved(game, _last_deal(game)[0], saved(refereed_game(4)))
    for name, flash, source in (
        ("Fresh", fresh, False),
        ("Fresh, from source", fresh, True),
        ("Late in a second refereed game", after_a_game, False),
    ):
        _woken(name, flash, source).__exit__()
    with chip_for(flash=fresh) as chip:
        chip.poll_ms = 2
        chip.turn_after_each_start(range(0, 500, 10))
        _summarise("From the first moment", chip)


def _summarise(name: str, chip: TimedBench) -> None:
    for what, times in sorted(chip.times.items()):
        worst = min(times) if what == "frames a second" else max(times)
        report(f"{name}: {what}", f"{median(times):.0f} median, {worst:.0f} worst of {len(times)}")


def pegboard() -> None:
    with _woken("Pegboard, 100 moves", saved(pegboard_game(), 100)) as chip:
        for turn in range(6):
            chip.turn(6 + turn)
            chip.press(f"side{1 + turn % 2}")
            chip.press("undo")
        chip.open_and_close_the_menu()
        chip.turn_as_the_menu_closes()
        _summarise("Pegboard", chip)


def referee() -> None:
    """The last whole deal of a game: played, then taken back."""
    game = refereed_game(3)
    first, end = _last_deal(game)
    with _woken(f"Referee, {first} moves", saved(game, first)) as chip:
        driver = Driver(chip)
        for step in game.steps[first:end]:
            driver.perform(step)
        for _ in range(first, end):
            chip.press("undo")
        chip.open_and_close_the_menu()
        _summarise("Referee", chip)
