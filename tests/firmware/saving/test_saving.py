"""The log in flash, against power cuts and bad chips."""

import contextlib
import random

import pytest

from cribboard.rules import moves, summary
from cribboard.rules.moves import Move
from cribboard.rules.setup import NOBODY, Setup
from cribboard.saving import codec_games, games, journal, tally
from cribboard.saving.codec_notebook import pack_notebook
from cribboard.saving.history import History
from cribboard.saving.journal import Journal
from cribboard.saving.scan import Scan
from cribboard.saving.slots import seal, seal_header
from cribboard.saving.store import Store
from cribboard.saving.waking import DAMAGED, LOST
from cribboard.ui.menu_kinds import TALLIES
from cribboard_sim.driving.driver import Driver
from cribboard_sim.machine.flash import SECTOR, Flash, PowerCut
from cribboard_sim.records import pack, reader
from direct import Direct
from helpers import SAVED, SOAK, nearly_full_flash, play


def released(version):
    return bytes.fromhex((SAVED / f"version-{version}.hex").read_text(encoding="utf-8")).ljust(
        SECTOR, b"\xff"
    )


def opened(flash):
    return Store(Journal(flash))


def shown(store):
    history = store.history
    game = codec_games.pack_setup(history.setup), history.base(), bytes(history.packed)
    notebook = pack_notebook(tally.notebook(store))
    return *game, notebook, codec_games.pack_preferences(store.preferences)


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
    yield lambda store: tally.set_guests(store, True)
    yield lambda store: games.new_game(store, Setup())
    yield lambda store: store.commit(Move(moves.PEG, side=0, points=9, crib=True))
    yield lambda store: store.commit(Move(moves.MEND, back=1, side=1))
    yield tally.clear_notebook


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


@pytest.mark.parametrize("version", [1, 2])
def test_a_cut_at_any_byte_of_an_evening_loses_at_most_what_was_being_written(version):
    flash = Flash(released(1) if version == 1 else nearly_full_flash())
    store, changes, cuts, erases_cut = opened(flash), evening(), 0, 0
    occurred = [shown(opened(Flash()))[:3], shown(store)[:3]]
    next(changes)
    while True:
        try:
            change = changes.send(store)
        except StopIteration:
            break
        image, erases = bytes(flash.image), flash.erases
        before, last_game = shown(opened(Flash(image))), store.history
        change(store)
        after, erased = shown(store), flash.erases > erases
        occurred.append(after[:3])
        erases_cut += erased
        if not (SOAK or erased or last_game is not store.history or len(occurred) % 16 == 0):
            continue
        for steps in (
            range(SECTOR) if SOAK else [*range(8), *range(8, 64, 7), *range(64, SECTOR, 331)]
        ):
            torn = cut_during(change, image, steps)
            if torn is None:
                break
            cuts += 1
            woken, again = recovered(torn, steps)
            if erased:  # the documented window
                scores = again.history.game.scores()
                assert shown(again)[:3] in occurred or scores in positions(last_game)
                if steps > 300:  # the notebook is written first, short of the last game's result
                    assert tally.notebook(again).wins()[1] >= 1208
                continue
            assert shown(again) in (before, after)
            assert not again.problem or woken.image[3] == 1  # version 1 cannot tell a tear
            if shown(again) == before:
                twice = cut_during(change, bytes(woken.image), steps)
                # The torn slots may have left too little room, and then the second try erases.
                assert (
                    twice is None
                    or twice[:8] != image[:8]
                    or shown(opened(Flash(twice))) in (before, after)
                )
                change(again)
            assert shown(opened(woken))[3:] == after[3:]
            assert opened(woken).history.game.scores() == store.history.game.scores()
    assert cuts > 150 and erases_cut >= 1


def positions(history):
    """Every score that the game has stood at, as far back as it is kept."""
    replay = History(history.setup, history.base())
    found = [replay.game.scores()]
    for index in range(len(history)):
        replay.add(history.entry(index))
        found.append(replay.game.scores())
    return found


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
        assert opened(flash).history.game.scores() == [32, 10] and not flash.erases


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


def test_a_version_1_game_is_finished_with_no_erase_and_converted_as_the_next_starts():
    rig = Direct(flash=Flash(game_at_32_9(1)))
    driver = Driver(rig)
    driver.choose(100, side=0)
    rig.power_cut()
    assert (rig.status()["scores"], rig.flash.erases, rig.flash.image[3]) == ([121, 9], 0, 1)
    rig.press("ok", "ok")
    rig.power_cut()
    assert (rig.status()["match"], rig.status()["wins"]) == ([6, 0], [1, 0, 0])
    assert (rig.flash.erases, rig.flash.image[3]) == (1, 2)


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


def test_a_cut_in_an_erase_that_costs_a_win_says_so_unless_it_leaves_nothing():
    store = opened(flash := Flash(nearly_full_flash()))
    tally.set_wins(store, 0, 212)
    for points in [1] * 60 + [121]:
        store.commit(Move(moves.PEG, side=0, points=points))
    told = 0
    for steps in [*range(0, 420, 3), *range(420, SECTOR + 9, 1 if SOAK else 211)]:
        torn = cut_during(lambda store: games.new_game(store, Setup()), bytes(flash.image), steps)
        woken = opened(Flash(torn))
        if tally.notebook(woken).wins()[0] != 213 and torn.strip(b"\xff"):
            told += 1
            assert woken.problem == LOST, steps
    assert told > 50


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
    for steps in range(0, 1800, 1 if SOAK else 53):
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
    assert rig.game.winner == NOBODY and rig.flash.writes == 0


def test_not_saved_shows_on_every_page_of_a_refereed_deal(boot):
    board = boot(on=False)
    board.circuit.flash = None
    board.power_on()
    driver = play(board, "game referee")
    for choice in ["4", "7", "8", "9", "K", "yes", "Q", "8", "8", "9", "plain", "plain", "5"]:
        driver.choose(choice)
        board.wait(200)
        assert "not saved" in board.screen()
