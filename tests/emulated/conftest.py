import os
from functools import partial

import pytest

from cribboard_sim.exact import image
from workshop.ballast import OUR_PROGRAM, PICO_HEAP, ballasted


@pytest.fixture
def uf2(request):
    given = request.config.getoption("--circuitpython") or os.environ.get("CIRCUITPYTHON_UF2")
    return given or pytest.skip("needs CIRCUITPYTHON_UF2: see docs/testing.md")


@pytest.fixture
def is_pico(uf2):
    return image.load(uf2).chip == "RP2040"


@pytest.fixture
def boot(boot, uf2):
    return partial(boot, circuitpython=uf2)


@pytest.fixture
def chip(boot, is_pico):
    """Like `boot`, but a Pico has no more heap than the official 10.3 gives it."""

    def start(*arguments, program=OUR_PROGRAM, heap=is_pico and PICO_HEAP, files=(), **options):
        files = {"code.py": ballasted(program, heap), **dict(files)}
        return boot(*arguments, files=files, **options)

    return start
