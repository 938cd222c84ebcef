"""When the spare is used, when it is not, and what the board does without one."""

import pytest

from cribboard.rules import moves
from cribboard.rules.moves import Move
from cribboard.rules.setup import Setup
from cribboard.saving import erasing, games, solo, spare, tally
from cribboard.saving.store import Store
from cribboard_sim import sources
from cribboard_sim.driving.driver import Driver
from cribboard_sim.machine.flash import SECTOR, Flash, PowerCut
from helpers import nearly_full_flash, play
from spare_drive import SpareDrive
from stores import released, shown


def peg(store, points, side=0):
    store.commit(Move(moves.PEG, side=side, points=points))


@pytest.fixture
def sealed():
    """A drive whose spare holds a new game and 203 wins, cut off before nvm was touched."""

    class Cut(Flash):
        def __setitem__(self, where, given):
            if len(given) == SECTOR:
                raise PowerCut
            super().__setitem__(where, given)

    drive = SpareDrive(Cut(nearly_full_flash()))
    store = Store(drive.power_on())
    tally.set_wins(store, 0, 203)
    peg(store, 5)
    with pytest.raises(PowerCut):
        games.new_game(store, Setup())
    return SpareDrive(Flash(bytes(drive.flash.image)), drive.contents)


@pytest.mark.parametrize("left", [b"\xff", b"\x00"], ids=["blank", "zeros"])
def test_whatever_a_cut_erase_leaves_is_replaced_once(sealed, left):
    sealed.flash.image[:] = left * SECTOR
    store = Store(sealed.power_on())
    assert (tally.notebook(store).wins()[0], store.problem) == (203, "")
    peg(store, 7)
    assert Store(sealed.power_on()).history.game.scores() == [7, 0]


@pytest.mark.parametrize("erase_was_finished", [False, True])
def test_a_stale_spare_never_replaces_a_sound_log(sealed, erase_was_finished):
    stale = sealed.contents
    sealed.contents = stale if erase_was_finished else None
    store = Store(sealed.power_on())
    peg(store, 9, side=1)
    sealed.contents = stale
    assert shown(Store(sealed.power_on())) == shown(store)


@pytest.mark.parametrize("fault", ["another chip's", "torn image", "torn seal", "cut short"])
def test_a_spare_that_is_not_whole_and_ours_is_not_used(sealed, fault):
    contents, before = bytearray(sealed.contents), bytes(sealed.flash.image)
    if fault == "another chip's":
        sealed.uid = b"another chip"
    elif fault == "cut short":
        del contents[-1]
    else:
        contents[SECTOR + 20 if fault == "torn image" else 2 * SECTOR + 5] ^= 1
    sealed.contents = bytes(contents)
    assert Store(sealed.power_on()).history.game.scores() == [5, 0]
    assert sealed.flash.image == before


def test_a_restored_copy_of_the_same_log_is_not_restored_again():
    drive = SpareDrive(Flash())
    store = Store(drive.power_on())
    backup = bytes(drive.flash.image)
    for _ in range(5):
        peg(store, 3)
    store.journal.image[:] = backup
    erasing.write_image(store.journal)
    peg(Store(drive.power_on()), 8)
    assert Store(drive.power_on()).history.game.scores() == [8, 0]


@pytest.mark.parametrize("then", ["a new game", "the board"])
def test_with_no_spare_it_erases_only_when_full_and_keeps_everything(then):
    for moves_made in range(985, 1012):
        drive = SpareDrive(flash := Flash(), None)
        store = Store(drive.power_on())
        tally.set_wins(store, 1, 203)
        for turn in range(moves_made - 1):
            peg(store, (3, -3)[turn % 2], side=1)
        peg(store, 121)
        had_room, erases = store.journal.free() > 16, flash.erases
        games.new_game(store, Setup()) if then == "a new game" else solo.start(store, 1, 7)
        assert flash.erases == erases or not had_room
        while flash.erases == erases:
            store.save_preferences()
        store = Store(drive.power_on())
        assert (tally.notebook(store).wins(), store.problem) == ([1, 203, 0], "")
        (games.bring_back if then == "a new game" else solo.leave)(store)
        assert store.history.game.winner == 0


def test_with_no_spare_version_1_waits_for_a_move():
    drive = SpareDrive(flash := Flash(released(1)), None)
    store = Store(drive.power_on())
    assert not flash.writes
    store.undo()
    assert flash.image[3] == 2 and shown(Store(drive.power_on())) == shown(store)


@pytest.mark.parametrize("files", [{"boot.py": ""}, {sources.SPARE: b"short"}])
def test_with_no_usable_spare_it_plays_and_saves_and_says_to_install_again(boot, files):
    board = boot(files=files, flash=nearly_full_flash())
    assert "install the firmware again" in " ".join(board.screen().split())
    play(board, "game pegboard / peg 1 121")
    play(board, "game pegboard / peg 2 4")
    board.power_cut()
    status = board.status()
    assert (status["scores"], status["wins"]) == ([0, 4], [1, 0, 0])
    assert (status["problems"], board.flash.erases) == ([spare.MISSING], 0)


def test_only_an_erase_writes_to_the_drive_and_its_code_then_leaves_the_heap(boot):
    board = boot(flash=nearly_full_flash())
    play(board, "game pegboard" + "/ peg 1 11 / peg 2 5 / undo" * 10)
    assert board.machine.drive_writes == 0
    Driver(board).start(Setup())
    assert board.machine.written.keys() == {sources.SPARE}
    assert "cribboard.saving.spare" not in board.machine.run.loader.modules


def test_the_installer_boot_py_and_the_firmware_mean_the_same_file():
    boot_py = {"__name__": "boot"}
    exec((sources.ROOT / "boot.py").read_bytes(), boot_py)
    size = sources.program_files()[boot_py["SPARE"].lstrip("/")].stat().st_size
    assert size == spare.SIZE == boot_py["SIZE_AS_INSTALLED"]
