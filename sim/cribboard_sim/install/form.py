"""Whether a drive gets source files or precompiled ones, and from which compiler."""

from dataclasses import dataclass

from cribboard_sim.errors import InputError
from cribboard_sim.install import compiler, precompile
from cribboard_sim.install.runtime import Runtime


@dataclass(frozen=True)
class Form:
    compiler: str | None  # None leaves the files as source.
    explanation: str


def choose(runtime: Runtime | None, source: bool, mpy_cross: str | None) -> Form:
    if mpy_cross is not None:
        program = compiler.named(mpy_cross)
        _check_fit(program, runtime)
        return Form(program, f"The firmware is precompiled by {program}.")
    if source:
        return _source("as you asked")
    if not runtime:
        return _source("since a plain folder does not say which CircuitPython will run them")
    if not runtime.loads_our_mpy():
        return _source("since only CircuitPython 9.2.1 to 10.x is known to load our .mpy files")
    if precompile.available():
        return Form(compiler.bundled(), "The firmware is precompiled, to start faster.")
    return _source("since mpy-cross does not run on this computer")


def _source(why: str) -> Form:
    return Form(None, f"The firmware is source files, {why}.")


def _check_fit(program: str, runtime: Runtime | None) -> None:
    """Refuse a compiler whose files might leave the board dark."""
    remedy = "use Adafruit's mpy-cross for the board's version of CircuitPython"
    if compiler.is_micropythons(program) and not (runtime and runtime.loads_our_mpy()):
        raise InputError(f"{program} is MicroPython's compiler: {remedy}")
    if runtime and runtime.is_known() and compiler.format_of(program) != compiler.KNOWN_FORMAT:
        raise InputError(f"{program} writes files that {runtime} cannot load: {remedy}")
