"""Telling the files that we wrote from the user's, by their digests."""

import hashlib
import json

from cribboard_sim.install.drive import Drive

MANIFEST = "lib/cribboard/installed.json"


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


class Manifest:
    """A file has two digests when an install was to replace it, and may not have."""

    def __init__(self, drive: Drive) -> None:
        try:
            entries = dict(json.loads(drive.read(MANIFEST) or "{}"))
        except (ValueError, TypeError):
            entries = {}
        self._before = {name: str(digests).split() for name, digests in entries.items()}
        self._after: dict[str, list[str]] = {}
        self.changed = False

    def has(self, name: str, data: bytes) -> bool:
        return digest(data) in self._before.get(name, ())

    def add(self, name: str, data: bytes, replacing: bytes | None) -> None:
        before = self._before.get(name, [])
        self._after[name] = [digest(data)]
        if replacing not in (None, data) and digest(replacing or b"") in before:
            self._after[name].append(digest(replacing or b""))
        self.changed |= digest(data) not in before

    def contents(self) -> bytes:
        return _listing(self._after)


def manifest_of(files: dict[str, bytes]) -> bytes:
    return _listing({name: [digest(data)] for name, data in files.items()})


def _listing(digests: dict[str, list[str]]) -> bytes:
    entries = {name: " ".join(each) for name, each in digests.items()}
    return json.dumps(entries, sort_keys=True).encode()
