import os
from functools import partial

import pytest

from cribboard_sim.exact import image
from workshop.ballast import PICO_HEAP, ballast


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
def chip(boot, uf2, is_pico):
    """Like `boot`, but a Pico has only the heap of an official 10.3, and so a deeper stack."""

    def start(*arguments, program=None, heap=is_pico and PICO_HEAP, settings="", **options):
        if program:
            options["files"] = {"code.py": program, **options.get("files", {})}
        settings += ballast(uf2, heap) if heap else ""
        return boot(*arguments, settings=settings, **options)

    return start
