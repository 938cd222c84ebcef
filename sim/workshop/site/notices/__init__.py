"""The notices of other people's work that the site hands out. The licences are copied whole."""

import json
from collections.abc import Iterable
from importlib.metadata import distribution
from pathlib import Path

_HERE = Path(__file__).parent


def text(packages: Path, libraries: Iterable[str]) -> str:
    """`packages` is npm's folder, and `libraries` are the Python packages that go with the site."""
    pyodide = json.loads(_read(packages / "pyodide/package.json"))["version"]
    sections = [
        (
            f"Pyodide {pyodide}, whose source is at https://github.com/pyodide/pyodide",
            _read(_HERE / "MPL-2.0.txt"),
        ),
        (
            "Python, within Pyodide. Parts of its library are precompiled here, and some left out."
            "\nThe software that it incorporates is listed at https://docs.python.org/3/license.html",
            _read(_HERE / "Python.txt"),
        ),
        ("Emscripten's runtime, within Pyodide", _read(_HERE / "Emscripten.txt")),
        (
            "idb-keyval",
            _read(packages / "idb-keyval/LICENCE") + "\n" + _read(_HERE / "Apache-2.0.txt"),
        ),
        (
            "The Terminus font, from Blinka's displayio. Copyright 2018 Dimitar Toshkov Zhekov",
            _read(_HERE / "OFL-1.1.txt"),
        ),
        *map(_of_library, libraries),
    ]
    rule = "=" * 80
    return "".join(f"{rule}\n{title}\n{rule}\n\n{notice}\n\n" for title, notice in sections)


def _of_library(name: str) -> tuple[str, str]:
    library = distribution(name)
    found = [file for file in library.files or () if file.name.startswith("LICENSE")]
    return f"{name} {library.version}", "\n".join(_read(Path(file.locate())) for file in found)


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
