"""Precompiling takes names out of the firmware, and must change nothing else."""

import ast
import re

import pytest

from cribboard_sim.driving.driver import Driver
from cribboard_sim.install import precompile
from cribboard_sim.install.constants import Folding
from cribboard_sim.install.short_names import names_in, only_parameters, short_names, shortened
from helpers import firmware_sources, needs, precompiled
from tour import tour

SOURCES = {precompile.module_at(path): text for path, text in firmware_sources().items()}

SIZES = b"""
WIDE, HIGH = 3, -2
_AREA = WIDE * HIGH
FIRST, SECOND = range(2)
WORD = "peg"
ROW = (WIDE, HIGH)
TOLD = 7
"""
USER = b"""
from a import sizes
from a.sizes import (
    ROW,
    WIDE,
)
def measure():
    from a.sizes import HIGH, WORD
    return "WIDE", WIDE - HIGH, HIGH**2, sizes.SECOND, WORD.upper(), f"{sizes.TOLD}", ROW
"""


def test_constants_are_written_out_on_the_lines_where_they_stood():
    folding = Folding({"a.sizes": SIZES, "a.user": USER}, ())
    assert folding.folded("a.sizes") == b"\npass\npass\npass\npass\nROW = ((3), (-2))\nTOLD = 7\n"
    assert folding.folded("a.user").decode().splitlines()[2:] == [
        "from a.sizes import ROW",
        *["", "", ""],
        "def measure():",
        "    pass",
        """    return "WIDE", (3) - (-2), (-2)**2, (1), ('peg').upper(), f"{sizes.TOLD}", ROW""",
    ]


def test_a_public_module_keeps_its_constants():
    folded = Folding({"a.sizes": SIZES}, ["a.sizes"]).folded("a.sizes")
    ours, theirs = {}, {}
    exec(folded, {}, ours)
    exec(SIZES, {}, theirs)
    assert ours == theirs and len(ours) == 8


def test_the_public_modules_keep_the_names_that_a_program_can_use():
    for module in precompile.PUBLIC:
        names = set(names_in(precompiled()[f"lib/{module.replace('.', '/')}.mpy"]))
        if "rules" in module:
            assert {"RANK_BITS", "JACK", "cards"} <= names
        assert names & {"bonus", "seen", "Device", "device"}


def test_no_constant_is_missed_once_its_name_is_gone():
    folding = Folding(SOURCES, precompile.PUBLIC)
    gone = 0
    for module, source in SOURCES.items():
        folded = folding.folded(module)
        assert folded.count(b"\n") == source.count(b"\n")
        if module not in precompile.PUBLIC:
            left = {node.id for node in ast.walk(ast.parse(folded)) if isinstance(node, ast.Name)}
            assert not left & folding.constants(module).keys(), module
            gone += len(folding.constants(module))
    assert gone > 300


def rewritten(sources):
    """The firmware as source again, after both of the precompiler's passes."""
    needs(precompile.available(), "mpy-cross")
    modules = {precompile.module_at(path): text for path, text in sources.items()}
    folding, parameters = Folding(modules, precompile.PUBLIC), only_parameters(modules.values())
    files = {}
    for path in sources:
        module = precompile.module_at(path)
        folded = folding.folded(module)
        mpy = precompile.compiled(folded, "/" + path.removesuffix(".py") + ".mpy")
        short = short_names(mpy, () if module in precompile.PUBLIC else parameters)
        tree = ast.parse(folded)
        for node in ast.walk(tree):
            for field, value in ast.iter_fields(node):
                if isinstance(value, str):
                    setattr(node, field, short.get(value, value))
                elif isinstance(node, ast.Global):
                    node.names = [short.get(name, name) for name in value]
        files[path] = ast.unparse(tree)
    return files


def test_the_firmware_plays_the_same_as_the_precompiler_rewrites_it(boot):
    shipped, plain = boot(files=rewritten(firmware_sources())), boot()
    for board in (shipped, plain):
        tour(board)
        for command in ("status", "log", "notebook"):
            board.type(command + "\r")
        Driver(board).menu("test")
        board.settle()
    assert shipped.flash.image == plain.flash.image and shipped.console == plain.console
    assert (shipped.screen(), shipped.tracks()) == (plain.screen(), plain.tracks())


@pytest.mark.parametrize(
    "mistake",
    [
        "class Box:\n    _size = 1\ngetattr(Box, '_' + 'size'.lower())",
        "from .gestures import GO_KEY",
    ],
)
def test_what_only_the_precompiled_form_cannot_run_fails_in_the_simulator_too(boot, mistake):
    sources = firmware_sources()
    sources["lib/cribboard/ui/items.py"] += mistake.encode()
    for files, failures in ((sources, 0), (rewritten(sources), 1)):
        board = boot(files=files)
        board.hold("ok")
        assert len(board.tracebacks) == failures


@pytest.mark.parametrize(
    ("elsewhere", "renamed"),
    [
        ("", True),
        ("def g(): size = 1", True),
        ("f(size=1)", False),
        ("def g(): box.size", False),
        ("def g(): getattr(box, 'size')", False),
        ("size = 1", False),
        ("class Box: size = 1", False),
        ("def size(): pass", False),
        ("from box import size", False),
    ],
)
def test_a_parameter_is_renamed_only_if_nothing_else_goes_by_its_name(elsewhere, renamed):
    found = only_parameters([b"def f(size, len): pass", elsewhere.encode()])
    assert found == ({"size"} if renamed else set())


def test_own_names_are_numbered():
    needs(precompile.available(), "mpy-cross")
    mpy = precompile.compiled(b"def _half(size): return size.__half__ + kept", "m" * 70)
    assert sorted(names_in(shortened(mpy, {"size"}))) == ["_0", "_1", "__half__", "kept", "m" * 70]


def test_no_file_uses_a_private_name_of_another():
    """Each file numbers its own, so a class that has any may have no subclass elsewhere."""
    open_classes = {
        node.name
        for source in SOURCES.values()
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.ClassDef) and not re.search(r"\._[A-Za-z]", ast.unparse(node))
    }
    for module, source in SOURCES.items():
        nodes = list(ast.walk(ast.parse(source)))
        classes = {node.name for node in nodes if isinstance(node, ast.ClassDef)}
        for node in nodes:
            match node:
                case ast.ClassDef(bases=[ast.Name(base)]):
                    assert base in classes | open_classes | {"ValueError", "Protocol"}, module
                case ast.Attribute(owner, name) if re.match("_[A-Za-z]", name):
                    assert ast.unparse(owner) in classes | {"self"}, module
                case ast.alias(name) | ast.Constant(str(name)):
                    assert not re.fullmatch(r"_[A-Za-z]\w*", name), module
