"""A power cut at any byte of nvm or of the spare, and another during the recovery."""

import contextlib
import random
from itertools import accumulate

import pytest

from cribboard.rules import moves, summary
from cribboard.rules.moves import Move
from cribboard.rules.setup import Setup
from cribboard.saving import games, solo, tally
from cribboard.saving.spare import SIZE
from cribboard.saving.store import Store
from cribboard_sim.machine.flash import SECTOR, Flash, PowerCut
from cribboard_sim.records import pack, reader
from helpers import SOAK, nearly_full_flash, play
from spare_drive import SpareDrive
from stores import released, shown

# In steps, each a flash's erase or a byte: the spare's image, its seal, nvm, its header, the seal.
STARTS = list(accumulate([0, SECTOR + 1, 15, SECTOR + 1, 8, 15]))
SOME_STEPS = sorted({start + step for start in STARTS for step in (0, 1, 7, 40)})
STEPS = range(2 * STARTS[-1]) if SOAK else sorted({*range(8), *SOME_STEPS})


def woken(copies):
    return Store(drive_with(copies).power_on())


def drive_with(copies, seed=0):
    nvm, spare = copies
    return SpareDrive(Flash(nvm, seed), spare)


def copies_on(drive):
    return bytes(drive.flash.image), drive.contents


def cut_during(change, copies, steps):
    """Both copies after a cut that many steps into a change, or None if the change took fewer."""
    drive = drive_with(copies, steps)
    store = Store(drive.power_on())
    drive.flash.cut_power_after(steps)
    try:
        change(store)
    except PowerCut:
        return copies_on(drive)
    return None


def cut_while_waking(copies, steps):
    drive = drive_with(copies, steps)
    drive.flash.cut_power_after(steps)
    with contextlib.suppress(PowerCut):
        Store(drive.power_on())
    return copies_on(drive)


def check_every_cut(change, copies, outcomes):
    """Return how many different states the cuts left."""
    seen = set()
    for steps in STEPS:
        torn = cut_during(change, copies, steps)
        if torn is None:
            break
        if hash(torn) in seen:  # A cut while a blank byte is programmed leaves nothing new.
            continue
        seen.add(hash(torn))
        torn = cut_while_waking(torn, random.Random(steps).choice(SOME_STEPS))
        drive = drive_with(torn)
        store = Store(drive.power_on())
        assert shown(store) in outcomes, steps
        assert not (store.problem or store.journal.spare_problem), steps
        if shown(store) == outcomes[0]:
            change(store)
        again = woken(copies_on(drive))
        assert shown(again)[3:] == outcomes[1][3:] and not again.problem, steps
        assert again.history.game.scores() == store.history.game.scores(), steps
    return len(seen)


def evening():
    """Each change to the store in a refereed match and after it, with every kind of entry."""
    chance = random.Random(5)
    store = yield None
    store = yield lambda store: (
        setattr(store.preferences, "brightness", 4),
        store.save_preferences(),
    )
    yield lambda store: tally.set_wins(store, 1, 1208)
    setup = reader.parse("game referee target=61").setup
    setup.match_length = 3
    while not summary.match_won(store.history.game):
        yield lambda store, setup=setup: games.new_game(store, setup.copy())
        if store.others.previous:
            yield games.bring_back
            yield lambda store, setup=setup: games.new_game(store, setup.copy())
        for step in reader.parse(pack.game_record(chance, setup)).steps:
            for _ in range(chance.random() < 0.1):
                yield lambda store, move=step.move: store.commit(move)
                yield lambda store: store.undo()
            yield lambda store, move=step.move: store.commit(move)
        setup = summary.next_setup(store.history.game)
    yield lambda store: tally.set_wins(store, store.history.game.winner, 0)
    yield lambda store: tally.set_guests(store, True)
    yield lambda store: tally.set_guests(store, False)
    yield lambda store: store.undo()
    yield lambda store: solo.start(store, 1, 7)
    yield solo.leave
    yield lambda store: games.new_game(store, Setup())
    yield lambda store: store.commit(Move(moves.PEG, side=0, points=9, crib=True))
    yield lambda store: store.commit(Move(moves.MEND, back=1, side=1))
    yield tally.clear_notebook


@pytest.mark.parametrize("version", [1, 2])
def test_a_cut_at_any_byte_of_an_evening_loses_at_most_what_was_being_written(version):
    drive = SpareDrive(Flash(released(1) if version == 1 else nearly_full_flash()))
    store, changes = Store(drive.power_on()), evening()
    made = cuts = erases_cut = 0
    next(changes)
    with contextlib.suppress(StopIteration):
        while change := changes.send(store):
            copies, erases, moves_before = copies_on(drive), drive.flash.erases, len(store.history)
            change(store)
            made, erased = made + 1, drive.flash.erases > erases
            erases_cut += erased
            if SOAK or erased or len(store.history) != moves_before + 1 or made % 32 == 0:
                cuts += check_every_cut(change, copies, [shown(woken(copies)), shown(store)])
    assert cuts > 150 and erases_cut >= 1


def test_a_cut_during_compaction_loses_at_most_the_move():
    drive = SpareDrive(Flash())
    store = Store(drive.power_on())
    tally.set_wins(store, 0, 203)
    while store.journal.free():
        points = -2 if store.history.game.scores()[0] > 50 else 3
        store.commit(Move(moves.PEG, side=0, points=points))

    def peg(store):
        store.commit(Move(moves.PEG, side=1, points=4))

    copies, before = copies_on(drive), shown(store)
    peg(store)
    assert check_every_cut(peg, copies, [before, shown(store)]) > 16


def test_a_cut_while_version_1_is_converted_loses_nothing():
    copies = released(1), bytes(SIZE)
    whole = shown(woken(copies))
    for steps in STEPS[: STARTS[-1]]:
        second = random.Random(steps).choice(SOME_STEPS)
        store = woken(cut_while_waking(cut_while_waking(copies, steps), second))
        assert (shown(store), store.problem) == (whole, ""), steps


@pytest.mark.parametrize("steps", [0, 1, 3])
def test_a_cut_through_code_py_shows_only_scores_that_occurred(boot, steps):
    board = boot()
    play(board, "game referee / starter 4 / play 2 7")
    board.turn(8)
    board.flash.cut_power_after(steps)
    board.press("ok")
    assert board.lit(1) == {}
    board.power_on()
    assert (board.status()["count"], board.status()["scores"]) in [(7, [0, 0]), (15, [2, 0])]
    board.press("undo")
    assert board.status()["count"] in (0, 7)


@pytest.mark.parametrize(
    "steps", [write * (SECTOR + 1) + step for write in range(4) for step in (0, 9)]
)
def test_a_cut_in_an_erase_through_code_py_keeps_the_wins_in_silence(boot, steps):
    board = boot(flash=nearly_full_flash())
    play(board, "game pegboard / peg 1 121")
    board.press("ok")
    board.flash.cut_power_after(steps)
    board.press("ok")
    board.wait(400)
    assert board.lit(1) == {}
    board.power_on()
    status = board.status()
    assert (status["wins"], status["problems"]) == ([1, 0, 0], [])
    assert status["scores"] in ([121, 0], [0, 0])
