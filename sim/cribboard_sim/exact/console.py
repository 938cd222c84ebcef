"""What a terminal shows of the bytes that CircuitPython sends."""

import codecs
import re

_TITLE = re.compile(r"\x1b\].*?\x1b\\", re.DOTALL)  # CircuitPython keeps its status there.
_CURSOR = re.compile(r"\x1b\[[\d;]*[A-Za-z]|\r")
_UNFINISHED = re.compile(r"\x1b(\][^\n]*|\[[\d;]*)?\Z")
_HEADING = "Traceback (most recent call last):\n"
_TRACEBACK = re.compile(re.escape(_HEADING) + r"(?:  .*\n)*\S.*\n")


class Decoder:
    def __init__(self) -> None:
        self._utf8 = codecs.getincrementaldecoder("utf-8")("replace")
        self._held = ""

    def text(self, data: bytes) -> str:
        text = _CURSOR.sub("", _TITLE.sub("", self._held + self._utf8.decode(data)))
        end = unfinished.start() if (unfinished := _UNFINISHED.search(text)) else len(text)
        self._held = text[end:]
        return text[:end]


def tracebacks_in(text: str) -> tuple[list[str], int]:
    """The whole ones, and where the next may begin."""
    found = list(_TRACEBACK.finditer(text))
    end = found[-1].end() if found else 0
    begun = text.find(_HEADING, end)
    return [match[0] for match in found], begun if begun >= 0 else text.rfind("\n") + 1
