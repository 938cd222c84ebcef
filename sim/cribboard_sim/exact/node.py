"""The emulator's process, and the npm package that it is built on."""

import atexit
import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import platformdirs
from filelock import FileLock

from cribboard_sim.errors import InputError
from cribboard_sim.exact.image import Image

_MAIN = Path(__file__).parent / "emulator" / "main.mjs"
_OLDEST_NODE = 18
_LIBRARY = "rp2350js@2.0.1"
# Given these as its lock file, npm checks both, and leaves out the hundred packages that only
# the library's server needs.
_PACKAGES = {
    _LIBRARY: "8YrAAiPbzKV5hufhZBwWj4YtMCsgiwqI1qqioVPJTJjzP+j43LObGcNjpcc9mDHnbdlJLTIJlJep4O15UQEO1g==",  # noqa: E501
    "uf2@2.0.0": "/tVorVP9mGuKrkyBxZpMb1B4ENmUgqR01lqh3232XKEuzcEKIojAI5s0raufAgM8Qxe0DahemfHUsPQBPDnMGw==",  # noqa: E501
}


class Emulator:
    """A process is kept for the next board, since it has translated its image's code by then."""

    def __init__(self, image: Image) -> None:
        self._image = image
        self._process = subprocess.Popen(
            [_node(), _MAIN, library()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self._is_mid_request = False
        atexit.register(self._end)

    def ask(self, request: dict[str, Any]) -> dict[str, Any]:
        assert self._process.stdin and self._process.stdout
        self._is_mid_request = True
        self._process.stdin.write(json.dumps(request).encode() + b"\n")
        self._process.stdin.flush()
        line = self._process.stdout.readline()
        if not line:
            raise RuntimeError("the emulator has stopped, and has said why on standard error")
        self._is_mid_request = False
        reply: dict[str, Any] = json.loads(line)
        return reply

    def release(self) -> None:
        if self._is_mid_request:
            self._end()
        else:
            _idle.setdefault(self._image, []).append(self)

    def _end(self) -> None:
        self._process.kill()
        self._process.communicate()
        atexit.unregister(self._end)


_idle: dict[Image, list[Emulator]] = {}


def emulator_for(image: Image) -> Emulator:
    return _idle[image].pop() if _idle.get(image) else Emulator(image)


def library() -> Path:
    """The folder with the library's node_modules, which is fetched on first use."""
    _node()
    cache = platformdirs.user_cache_path("cribboard", appauthor=False, ensure_exists=True)
    folder = cache / _LIBRARY
    with FileLock(f"{folder}.lock"):
        if not (folder / "fetched").exists():
            _fetch(folder)
    return folder


def _fetch(folder: Path) -> None:
    npm = _program("npm")
    versions = dict(name.split("@") for name in _PACKAGES)
    locked = {
        f"node_modules/{name}": {"version": version, "integrity": f"sha512-{digest}"}
        for (name, version), digest in zip(versions.items(), _PACKAGES.values(), strict=True)
    }
    project = {"dependencies": versions}
    lock = {"lockfileVersion": 3, "packages": {"": project, **locked}}
    folder.mkdir(exist_ok=True)
    for name, content in (("package.json", project), ("package-lock.json", lock)):
        (folder / name).write_text(json.dumps(content), encoding="utf-8")
    print(f"Fetching the emulator, {_LIBRARY} (0.4 MB), to {folder}", file=sys.stderr, flush=True)
    quietly = ["--ignore-scripts", "--no-audit", "--no-fund", "--fetch-retries=0"]
    done = subprocess.run([npm, "ci", *quietly], cwd=folder, capture_output=True)
    if done.returncode:
        raise InputError(
            f"could not fetch {_LIBRARY}: check the network, or see why with `npm ci` in {folder}"
        )
    (folder / "fetched").touch()


def _node() -> str:
    node = _program("node")
    version = subprocess.check_output([node, "--version"], encoding="utf-8").strip()
    if int(version[1:].split(".")[0]) < _OLDEST_NODE:
        raise InputError(f"real CircuitPython needs Node.js {_OLDEST_NODE} or later, not {version}")
    return node


def _program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise InputError(f"real CircuitPython needs Node.js, but `{name}` is not on the PATH")
