"""How the firmware's files depend on each other."""

import ast
import graphlib
import re

from cribboard import memory
from cribboard_sim.drawing import legend
from cribboard_sim.install.precompile import module_at
from helpers import firmware_sources

TREES = {module_at(path): ast.parse(text) for path, text in firmware_sources().items()}
# What each package may import, besides itself.
LAYERS = {
    "rules": set(),
    "config": {"build"},
    "saving": {"rules", "colours"},
    "coach": {"rules"},
    "ui": {"rules", "coach", "saving", "build", "colours"},
    "lights": {"rules", "ui", "build", "colours"},
    "sound": {"rules", "ui", "hardware"},
    "screen": {"rules", "coach", "saving", "ui", "lights", "memory"},
    "hardware": {"build", "memory", "lights", "screen"},
}
PORTABLE = {
    "array",
    "binascii",
    "collections.abc",
    "gc",
    "io",
    "json",
    "os",
    "random",
    "struct",
    "sys",
    "typing",
}


def imports_of(module):
    """Those inside functions and those for the type checker count too."""
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                whole = f"{node.module}.{alias.name}"
                yield whole if whole in TREES else node.module


def test_no_files_import_each_other_in_a_circle():
    graph = {module: set(imports_of(module)) for module in TREES}
    assert set(graphlib.TopologicalSorter(graph).static_order()) >= TREES.keys()


def test_imports_run_one_way_and_only_hardware_touches_hardware():
    for module in TREES:
        package = (module + ".").split(".")[1]
        for imported in imports_of(module):
            if imported not in TREES:
                assert package == "hardware" or imported in PORTABLE, (module, imported)
            elif package in LAYERS:
                assert imported.split(".")[1] in LAYERS[package] | {package}, (module, imported)


def names_in_strings():
    """Each "file.function" in the firmware, with the package that it is looked for in."""
    for module, tree in TREES.items():
        given = {
            node.args[1]: node.args[0].value
            for node in ast.walk(tree)
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "memory.find"
        }
        for node in ast.walk(tree):
            text = getattr(node, "value", None)
            if not (isinstance(text, str) and re.fullmatch(r"\w+\.\w+", text)):
                continue
            if node in given:
                yield given[node], text
            elif module.startswith("cribboard.ui."):
                yield "screen" if "_pages." in text else "ui.flows", text
    yield from (("ui.flows", f"{kind.items}.ITEMS") for kind in legend.all_kinds() if kind.items)


def test_every_page_and_flow_that_a_string_names_exists():
    names = set(names_in_strings())
    assert len(names) > 40
    for package, name in names:
        file, member = name.split(".")
        defined = {
            getattr(node, "name", None) or ast.unparse(node).split()[0]
            for node in TREES[f"cribboard.{package}.{file}"].body
        }
        assert member in defined, name


def test_loading_the_menu_ahead_names_real_files():
    assert len(list(memory.load_menu_ahead())) > 3
