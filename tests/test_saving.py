"""The log in flash, against power cuts and bad chips."""

import contextlib
import random
from pathlib import Path

import pytest

from cribboard.rules import moves, results
from cribboard.rules.moves import Move
from cribboard.rules.setup import NOBODY
from cribboard.saving import codec, journal
from cribboard.saving.journal import Journal, seal
from cribboard.saving.store import Store
from cribboard_sim.machine.flash import SECTOR, Flash, PowerCut
from cribboard_sim.records import pack, reader
from direct import Direct
from helpers import SOAK, play

SAVED = Path(__file__).parent / "saved"


def opened(flash):
    return Store(Journal(flash))


def shown(store):
    history = store.history
    return (
        codec.pack_setup(history.setup),
        history.base(),
        bytes(history.packed),
        codec.pack_preferences(store.preferences),
    )


def match():
    """Each change to the store in a refereed match, undos and a setting among them."""
    chance = random.Random(5)
    store = yield None
    store = yield lambda store: (
        setattr(store.preferences, "brightness", 4),
        store.save_preferences(),
    )
    setup = reader.parse("game referee target=61").setup
    setup.match_length = 3
    while True:
        store = yield lambda store, setup=setup: store.new_game(setup)
        for step in reader.parse(pack.game_record(chance, setup)).steps:
            for _ in range(chance.random() < 0.1):
                yield lambda store, move=step.move: store.commit(move)
                yield lambda store: store.undo()
            store = yield lambda store, move=step.move: store.commit(move)
        if results.match_won(store.history.game):
            return
        setup = results.next_setup(store.history.game)


def cut_during(change, image, steps):
    """The flash after a cut that many steps into a change, or None if the change took fewer."""
    flash = Flash(image, seed=steps)
    store = opened(flash)
    flash.cut_power_after(steps)
    try:
        change(store)
    except PowerCut:
        return bytes(flash.image)
    return None


def recovered(image, steps):
    """Wake from an image, cutting the power again if that writes anything."""
    flash = Flash(image, seed=steps)
    flash.cut_power_after(steps % 40)
    with contextlib.suppress(PowerCut):
        opened(flash)
    flash.cut_power_after(None)
    return flash, opened(flash)


def test_a_cut_at_any_byte_of_a_match_loses_at_most_the_move_being_written():
    flash = Flash()
    store, changes, cuts, games = opened(flash), match(), 0, 0
    occurred = [shown(store)[:3]]
    next(changes)
    while True:
        try:
            change = changes.send(store)
        except StopIteration:
            break
        image, erases = bytes(flash.image), flash.erases
        before = shown(opened(Flash(image)))
        change(store)
        after, erased = shown(store), flash.erases > erases
        occurred.append(after[:3])
        games += erased
        # Past its first bytes a rewrite programs only blanks, which change nothing.
        for steps in [*range(48), *range(48, SECTOR, 1 if SOAK else 500)]:
            torn = cut_during(change, image, steps)
            if torn is None:
                break
            cuts += 1
            woken, again = recovered(torn, steps)
            if erased:  # the documented window
                assert shown(again)[:3] in occurred
                continue
            assert shown(again) in (before, after)
            if shown(again) == before:
                twice = cut_during(change, bytes(woken.image), steps)
                assert shown(opened(Flash(twice))) in (before, after)
                change(again)
            assert shown(opened(woken)) == after
            assert not woken.erases or after[2] == b""
    assert cuts > 1000 and games >= 1


@pytest.mark.parametrize("steps", [0, 3, 7])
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


def test_no_torn_slot_can_pass_for_an_entry():
    chance = random.Random(0)
    for _ in range(20_000):
        slot = seal(chance.randbytes(5), b"")
        torn = bytes(
            byte | chance.getrandbits(8) & chance.getrandbits(8) * (chance.random() < 0.3)
            for byte in slot
        )
        assert torn == slot or torn != seal(torn[:5], b"")


def test_a_slot_that_decays_ends_the_game_there_rather_than_skipping_a_move():
    rig = Direct()
    play(rig, "game pegboard / peg 1 3 / peg 1 4 / peg 1 5")
    rig.flash.image[len(rig.flash.image.rstrip(b"\xff")) - 15] ^= 1
    rig.power_cut()
    assert rig.status()["scores"] == [3, 0]


@pytest.mark.parametrize("played", [0, 1, 4, 30])
def test_nothing_is_erased_in_a_games_first_500_entries(played):
    flash = Flash()
    store = opened(flash)
    for _ in range(played):
        store.save_preferences()
    store.new_game(store.history.setup)
    erases = flash.erases
    for _ in range(250):
        store.commit(Move(moves.PEG, side=0, points=3))
        store.undo()
    assert flash.erases == erases


def test_a_full_log_is_compacted_and_play_goes_on_with_undo():
    rig = Direct()
    play(rig, "game pegboard form=five-card / count 2 5 5 J K / dealer 2")
    store = rig.app.table.store
    for turn in range(1500):
        store.commit(Move(moves.PEG, side=turn % 2, points=(7, 5, -7, -5)[turn % 4]))
        if turn % 97 == 0:
            assert shown(opened(rig.flash)) == shown(store)
    assert 3 < rig.flash.erases < 15
    rig.power_cut()
    assert play(Direct(), rig.record()).status["scores"] == rig.status()["scores"] == [0, 13]
    assert results.tally(rig.game, 1) == (3, 10, 0, 10)
    rig.press(*["undo"] * 382)
    assert rig.status()["scores"] == [7, 18]


@pytest.mark.parametrize("filler", range(500, 509))
@pytest.mark.parametrize("board", ["pico", "knob"])
def test_a_records_undo_is_exact_across_a_compaction(board, filler):
    text = "game pegboard /" + "".join(f"peg 1 {(3, -3)[turn % 2]} /" for turn in range(filler))
    text += "peg 2 2 / peg 2 2 / peg 2 5 / undo / power-cut / undo"
    assert play(Direct(board), text).status["scores"] == [3 * (filler % 2), 2]


def test_a_cut_during_compaction_never_shows_a_score_that_did_not_occur():
    flash = Flash()
    store, occurred = opened(flash), {(0, 0)}
    while True:
        move = Move(moves.PEG, side=0, points=-2 if store.history.game.scores()[0] > 50 else 3)
        image, full = bytes(flash.image), not store.journal.free()
        store.commit(move)
        occurred.add(tuple(store.history.game.scores()))
        if full:
            break
    for steps in range(0, 3400, 1 if SOAK else 53):
        _, woken = recovered(cut_during(lambda store: store.commit(move), image, steps), steps)
        assert tuple(woken.history.game.scores()) in occurred


@pytest.mark.parametrize(
    "leftovers",
    [bytes(SECTOR), random.Random(0).randbytes(SECTOR), b"\xff" * 4000 + bytes(96)],
    ids=["zeros", "noise", "tail"],
)
def test_leftovers_from_other_firmware_are_cleared(boot, leftovers):
    board = boot(flash=leftovers)
    board.press("side1")
    board.power_cut()
    assert (board.status()["scores"], board.status()["problems"]) == ([1, 0], [])
    assert board.flash.erases == 1


def test_a_log_from_a_newer_version_is_left_alone_until_a_new_game(boot):
    image = seal(b"CRB\x02\x00", b"").ljust(SECTOR, b"\x55")
    board = boot(flash=image)
    assert "newer firmware" in " ".join(board.screen().split())
    board.press("side1")
    board.wait(200)
    assert "not saved" in board.screen() and board.flash.image == image
    play(board, "game pegboard / peg 2 4")
    assert board.status()["problems"] == []
    board.power_cut()
    assert board.status()["scores"] == [0, 4]


def test_a_slot_that_will_not_program_is_passed_over():
    rig = Direct()
    end = len(rig.flash.image.rstrip(b"\xff"))
    rig.flash.worn = set(range(end, end + 16))
    rig.press("side1")
    rig.power_cut()
    assert (rig.status()["scores"], rig.status()["problems"]) == ([1, 0], [])


def test_flash_that_keeps_failing_is_reported_and_play_goes_on(boot):
    board = boot()
    board.press("side2")
    board.flash.worn = set(range(SECTOR))
    board.press("side1")
    board.wait(200)
    assert "Saving failed" in board.screen()
    board.flash.worn = set()
    board.press("side2")
    assert board.status()["scores"] == [1, 2]
    board.power_cut()
    assert board.status()["scores"] == [0, 1]


@pytest.mark.parametrize("lacking", ["nvm", "an RP2 chip"])
def test_a_chip_that_cannot_save_says_so_and_plays(boot, lacking):
    board = boot(on=False)
    if lacking == "nvm":
        board.circuit.flash = None
    else:
        board.machine.platform = "Espressif"
    board.power_on()
    assert play(board, "game referee / starter J").status["scores"] == [2, 0]
    assert board.status()["problems"] == [journal.NO_FLASH]
    assert board.flash.writes == 0


def test_sound_entries_that_make_no_sense_cannot_stop_the_board():
    chance = random.Random(2)
    for _ in range(400):
        rig = Direct()
        play(rig, chance.choice(["game pegboard / peg 1 9", "game referee / starter 5"]))
        for _ in range(3):
            rig.app.table.store.journal.append(
                bytes(
                    chance.choice((0, 1, chance.getrandbits(8), chance.randrange(0xE0, 0xE7)))
                    for _ in range(5)
                )
            )
        rig.power_cut()
        rig.wait(300)
        rig.wait(1)
        assert shown(opened(rig.flash)) == shown(rig.app.table.store)


def test_every_released_format_still_opens():
    """An image here is never changed. A new format adds one."""
    assert len(list(SAVED.glob("version-*.hex"))) == journal.VERSION
    image = bytes.fromhex((SAVED / "version-1.hex").read_text()).ljust(SECTOR, b"\xff")
    rig = Direct(flash=Flash(image))
    assert rig.record() == (SAVED / "version-1.crib").read_text()
    status = rig.status()
    assert [status[key] for key in ("scores", "match", "count", "turn", "muggins")] == [
        [40, 31],
        [3, 0],
        7,
        1,
        True,
    ]
    assert (rig.app.table.preferences.brightness, rig.app.table.side_name(0)) == (3, "Green")
    assert rig.game.winner == NOBODY and rig.flash.writes == 0
