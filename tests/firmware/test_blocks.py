"""Late in a game a Pico's free heap is all in small gaps, so play must ask for no large block."""

from bytecode import function_sizes
from cribboard.saving.packed_moves import MOVE_SIZE, PackedMoves
from cribboard_sim import sources
from helpers import precompiled

LARGEST_BLOCK = 400  # bytes
ROOMY = "import gc\ngc.mem_free = lambda: 430_000\n"


def test_no_function_that_is_loaded_during_play_is_large(boot):
    core = set(boot().machine.run.loader.modules)
    large = []
    for path, mpy in precompiled().items():
        module = path.removeprefix("lib/").removesuffix(".mpy").replace("/", ".")
        if module not in core:
            # A flow's own body is loaded first, just after all else has been dropped.
            functions = list(function_sizes(mpy))[".flows." in module :]
            large += [(module, *each) for each in functions if each[1] > LARGEST_BLOCK]
    assert not large


def test_moves_are_kept_in_small_pieces_and_read_back_as_a_list_would():
    packed, model = PackedMoves(), []
    for keep in (0, 1, 31, 32, 33, 64, 150):
        for number in range(100):
            model.append((keep << 8 | number).to_bytes(MOVE_SIZE))
            packed.append(model[-1])
        copy, copied = packed.copy(), model[:]
        packed.keep_first(keep)
        del model[keep:]
        packed.append(bytes(MOVE_SIZE))
        model.append(bytes(MOVE_SIZE))
        assert (list(packed), list(copy)) == (model, copied)
    assert max(map(len, packed.pieces)) <= LARGEST_BLOCK


def test_a_chip_with_room_drops_nothing(boot):
    board = boot(on=False)
    board.files["code.py"] = ROOMY + (sources.ROOT / "code.py").read_text(encoding="utf-8")
    board.power_on()
    board.hold("ok")
    board.hold("ok")
    assert board.status()["question"] == "peg"
    assert "cribboard.ui.flows.menu" in board.machine.run.loader.modules
