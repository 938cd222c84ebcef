"""How much of a chip's heap is in use."""

from cribboard_sim.bench import Bench
from cribboard_sim.driving.driver import Driver
from workshop import evening
from workshop.benchmark.common import chip_for, report
from workshop.evening import pegboard_game, refereed_game, saved


def woken() -> None:
    """What `memory` answers just after power-on."""
    with Bench() as bench:
        Driver(bench).play_the_board("best")
        solo = bytes(bench.flash.image)
    for name, flash in (
        ("pegboard", saved(pegboard_game(), 60)),
        ("referee", saved(refereed_game(3), 60)),
        ("against the board", solo),
    ):
        with chip_for(flash=flash) as chip:
            chip.power_on()
            in_use = int(chip.ask("memory").split()[0])
            report(f"Heap after power-on, {name}, KB", f"{in_use / 1024:.1f}")


def heap() -> None:
    with chip_for(evening.WEIGHING_PLAYER, **evening.everything().for_a_bench()) as chip:
        chip.power_on()
        for mark in evening.play(chip):
            report(
                f"Heap, {mark.name}: at rest / peak, KB", f"{mark.at_rest:.1f} / {mark.peak:.1f}"
            )
