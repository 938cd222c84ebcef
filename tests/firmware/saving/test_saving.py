"""The log in flash, against power cuts and bad chips."""

import random

import pytest

from cribboard.rules import moves, summary
from cribboard.rules.moves import Move
from cribboard.rules.setup import NOBODY, Setup
from cribboard.saving import games, journal, tally
from cribboard.saving.journal import Journal
from cribboard.saving.scan import Scan
from cribboard.saving.slots import seal, seal_header
from cribboard.saving.store import Store
from cribboard.saving.waking import DAMAGED, LOST
from cribboard.ui.menu_kinds import TALLIES
from cribboard_sim.driving.driver import Driver
from cribboard_sim.machine.flash import SECTOR, Flash
from direct import Direct
from helpers import SAVED, nearly_full_flash, play
from stores import released, shown


def opened(flash):
    return Store(Journal(flash))


def entries_of(slots):
    image = (seal_header(b"CRB\x02\x00") + slots).ljust(SECTOR, b"\xff")
    return list(Scan(Journal(bytearray(image))).entries())


def test_the_count_of_zeros_catches_the_tears_that_a_checksum_lets_through():
    """509 is the checksum's modulus, so these pass it. Each has only gained ones."""
    slot = seal(b"\x10\x02", 8)
    number, tears = int.from_bytes(slot), 0
    for step in range(1, 40_000):
        torn = number + (509 * step << 5)
        if torn & number == number:
            tears += 1
            assert entries_of(torn.to_bytes(4)) == []
    assert tears > 40 and entries_of(slot) == [b"\x10\x02"]


def test_no_torn_header_or_version_1_slot_is_sound():
    """The tears are those that the checksum lets through."""
    tears = 0
    for number in range(40_000):
        slot = seal_header(number.to_bytes(5))
        torn = (int.from_bytes(slot[:5]) | 0x0300000000).to_bytes(5)
        raised = bytes(old | new for old, new in zip(slot, seal_header(torn), strict=True))
        if raised[:7] == seal_header(torn)[:7]:
            tears += 1
            assert raised != seal_header(torn)
    assert tears > 20


def game_at_32_9(version):
    if version == 1:
        entries = ["e202000102", "e307020000", "e500000000"]
        entries += [f"1{side}{points:02x}000000" for side, points in ((0, 3), (1, 9), (0, 29))]
        slots = [seal_header(b"CRB\x01\x00")]
        for entry in entries:
            slots.append(seal_header(bytes.fromhex(entry), slots[-1]))
        return b"".join(slots).ljust(SECTOR, b"\xff")
    store, setup = opened(flash := Flash()), Setup()
    setup.match_length, setup.standing[0] = 7, 2
    games.new_game(store, setup)
    for side, points in ((0, 3), (1, 9), (0, 29)):
        store.commit(Move(moves.PEG, side=side, points=points))
    return bytes(flash.image)


@pytest.mark.parametrize("version", [1, 2])
def test_any_one_flipped_bit_is_repaired_and_reported(version):
    image = game_at_32_9(version)
    used = len(image.rstrip(b"\xff"))
    for bit in range(8 * used):
        flash = Flash(image)
        flash.image[bit // 8] ^= 1 << bit % 8
        store = opened(flash)
        assert (store.history.game.scores(), store.history.setup.standing[0]) == ([32, 9], 2)
        like_a_tear = bit // 8 >= used - 4 and flash.image > image
        assert store.problem == DAMAGED or like_a_tear
        store.commit(Move(moves.PEG, side=1, points=1))
        assert opened(flash).history.game.scores() == [32, 10]
        assert flash.erases == (version == 1)


@pytest.mark.parametrize(("version", "from_the_end"), [(1, 16), (2, 8)])
def test_a_slot_beyond_repair_ends_the_game_there_and_says_so(boot, version, from_the_end):
    image = bytearray(game_at_32_9(version))
    at = len(image.rstrip(b"\xff")) - from_the_end
    image[at : at + 3] = b"\x55\x55\x55"
    board = boot(flash=bytes(image))
    assert (board.status()["scores"], board.status()["match"]) == ([3, 0], [2, 0])
    assert "Check the pegs" in " ".join(board.screen().split())


def test_a_header_beyond_repair_costs_nothing_that_follows_it():
    store = opened(Flash(bytes(8) + game_at_32_9(2)[8:]))
    assert (store.history.game.scores(), store.problem) == ([32, 9], LOST)


def test_games_after_a_lost_slot_and_the_notebook_are_saved():
    store = opened(flash := Flash())
    tally.set_wins(store, 0, 213)
    store.commit(Move(moves.PEG, side=0, points=5))
    at = store.journal.end - 4
    store.commit(Move(moves.PEG, side=0, points=121))
    games.new_game(store, Setup())
    store.commit(Move(moves.PEG, side=1, points=7))
    flash.image[at : at + 4] = bytes(4)
    store = opened(flash)
    assert (store.history.game.scores(), tally.notebook(store).wins()) == ([0, 7], [214, 0, 0])
    assert store.problem == LOST


@pytest.mark.parametrize("claim", [None, 0])
def test_erases_are_rare_and_never_come_in_a_games_first_450_entries(claim):
    store = opened(flash := Flash())
    store.preferences.muggins = claim is not None
    hand = Move(moves.COUNT, side=0, cards=[2, 4, 6, 8, 13], claim=claim, caller=1)
    for _ in range(20):
        games.new_game(store, Setup())
        trial = opened(spare := Flash(bytes(flash.image)))
        for entry in range(225):
            trial.commit(hand if entry < 75 else Move(moves.PEG, side=0, points=3))
            trial.undo()
        assert not spare.erases
        for turn in range(60):
            store.commit(Move(moves.PEG, side=turn % 2, points=4 + (turn == 59)))
    assert flash.erases <= 1 + 20 // 4


def test_a_version_1_log_is_converted_once_and_its_match_goes_on():
    rig = Direct(flash=Flash(game_at_32_9(1)))
    assert (rig.status()["scores"], rig.flash.erases, rig.flash.image[3]) == ([32, 9], 1, 2)
    Driver(rig).choose(100, side=0)
    rig.power_cut()
    rig.press("ok", "ok")
    rig.power_cut()
    assert (rig.status()["match"], rig.status()["wins"], rig.flash.erases) == ([6, 0], [1, 0, 0], 1)


@pytest.mark.parametrize(("version", "from_the_end"), [(1, 16), (2, 8)])
def test_a_warning_of_damage_outlasts_power_cuts_until_an_input(version, from_the_end):
    image = bytearray(game_at_32_9(version))
    at = len(image.rstrip(b"\xff")) - from_the_end
    image[at : at + 3] = b"\x55\x55\x55"
    rig = Direct(flash=Flash(bytes(image)))
    for _ in range(3):
        rig.power_cut()
        assert "is lost. Check the pegs" in rig.text()
    rig.turn(1)
    rig.power_cut()
    assert (rig.status()["scores"], rig.status()["problems"]) == ([3, 0], [])


def test_a_full_log_is_compacted_and_play_goes_on_with_undo():
    rig = Direct()
    play(rig, "game pegboard form=five-card / count 2 5 5 J K / dealer 2")
    store = rig.app.table.store
    for turn in range(1500):
        store.commit(Move(moves.PEG, side=turn % 2, points=(7, 5, -7, -5)[turn % 4]))
        if turn % 97 == 0:
            assert shown(opened(rig.flash)) == shown(store)
    assert 1 < rig.flash.erases < 5
    rig.power_cut()
    assert play(Direct(), rig.record()).status["scores"] == rig.status()["scores"] == [0, 13]
    assert [summary.figure(rig.game, 1, name) for name in TALLIES] == [3, 10, 0, 10]
    rig.press(*["undo"] * 382)
    assert rig.status()["scores"] == [7, 18]


@pytest.mark.parametrize("filler", range(493, 501))
@pytest.mark.parametrize("board", ["pico", "knob"])
def test_a_records_undo_is_exact_across_a_compaction(board, filler):
    rig = Direct(board, Flash(nearly_full_flash()))
    text = "game pegboard /" + "".join(f"peg 1 {(3, -3)[turn % 2]} /" for turn in range(filler))
    text += "peg 2 2 / peg 2 2 / peg 2 5 / undo / power-cut / undo / peg 1 0 / peg 1 9 / undo"
    assert play(rig, text).status["scores"] == [3 * (filler % 2), 2]
    assert rig.flash.erases == 1


def test_an_erase_is_one_write_from_the_buffer_that_the_journal_began_with():
    class Watched(Flash):
        def __setitem__(self, where, given):
            written.append(given)
            super().__setitem__(where, given)

    written, store = [], opened(Watched(nearly_full_flash()))
    buffer = store.journal.image
    games.new_game(store, Setup())
    assert [len(data) for data in written] == [SECTOR, 8] and written[0] is buffer


def compacted(text):
    rig = Direct()
    play(rig, text)
    while rig.flash.erases < 2:
        for points in (3, -3):
            rig.app.table.commit(Move(moves.PEG, side=1, points=points))
    rig.power_cut()
    return rig


def test_a_compacted_five_card_games_log_replays():
    rig = compacted("game pegboard form=five-card start=58,0 / peg 2 9 / dealer 2")
    assert "no longer kept" in rig.record()
    assert play(Direct(), rig.record()).status["scores"] == rig.status()["scores"] == [58, 12]


def test_a_compacted_game_with_every_kept_move_undone_is_still_a_game():
    rig = compacted("game pegboard / peg 1 30")
    rig.press(*["undo"] * (rig.status()["moves"] + 1))
    assert (rig.status()["scores"][0], rig.status()["notice"]) == (30, "Nothing to undo")
    driver = Driver(rig)
    driver.menu("new")
    driver.choose("start")
    assert driver.asks("confirm")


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
    image = seal_header(b"CRB\x03\x00").ljust(SECTOR, b"\x55")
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
    for _ in range(150):
        rig = Direct()
        play(rig, chance.choice(["game pegboard / peg 1 9", "game referee / starter 5"]))
        for _ in range(3):
            rig.app.table.store.journal.append(
                bytes([chance.choice((chance.randrange(1, 0xEE), chance.randrange(0xE0, 0xEE)))])
                + bytes(
                    chance.choice((0, 1, chance.getrandbits(8)))
                    for _ in range(chance.choice((4, 4, 30)))
                )
            )
        rig.power_cut()
        rig.wait(300)
        rig.wait(1)
        assert shown(opened(rig.flash)) == shown(rig.app.table.store)


def test_version_1_still_opens():
    """An image here is never changed. A new format adds one."""
    rig = Direct(flash=Flash(released(1)))
    rig.power_cut()
    assert rig.record() == (SAVED / "version-1.crib").read_text(encoding="utf-8")
    status = rig.status()
    assert [status[key] for key in ("scores", "match", "count", "turn", "muggins")] == [
        [40, 31],
        [3, 0],
        7,
        1,
        True,
    ]
    assert (rig.app.table.preferences.brightness, rig.app.table.side_name(0)) == (3, "Green")
    assert rig.game.winner == NOBODY and rig.flash.erases == 1


def test_not_saved_shows_on_every_page_of_a_refereed_deal(boot):
    board = boot(on=False)
    board.circuit.flash = None
    board.power_on()
    driver = play(board, "game referee")
    for choice in ["4", "7", "8", "9", "K", "yes", "Q", "8", "8", "9", "plain", "plain", "5"]:
        driver.choose(choice)
        board.wait(200)
        assert "not saved" in board.screen()
