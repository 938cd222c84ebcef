"""What a terminal shows of the bytes that CircuitPython sends."""

import codecs
import re

_TITLE = re.compile(r"\x1b\].*?\x1b\\", re.DOTALL)  # CircuitPython keeps its status there.
_CURSOR = re.compile(r"\x1b\[[\d;]*[A-Za-z]|\r")
_UNFINISHED = re.compile(r"\x1b(\][^\n]*|\[[\d;]*)?\Z")
_HEADING = "Traceback (most recent call last):\n"
_TRACEBACK = re.compile(re.escape(_HEADING) + r"(?:  .*\n)*\S.*\n")

_HEADLESS = re.compile(r"(\w*(?:Error|Exception)\b.*\n)\nCode done running.\n.*\n")


class Decoder:
    def __init__(self) -> None:
        self._utf8 = codecs.getincrementaldecoder("utf-8")("replace")
        self._held = ""

    def text(self, data: bytes) -> str:
        text = _CURSOR.sub("", _TITLE.sub("", self._held + self._utf8.decode(data)))
        end = unfinished.start() if (unfinished := _UNFINISHED.search(text)) else len(text)
        self._held = text[end:]
        return text[:end]


def headless_traceback(first_words: str) -> str:
    """The last line of a traceback, if the console began with that, and the program has ended."""
    return found[1] if (found := _HEADLESS.match(first_words)) else ""


def head_of_traceback(last_line: str, ram: bytes) -> str:
    """CircuitPython keeps a copy, for `supervisor.get_previous_traceback`."""
    copies, _ = tracebacks_in(ram.decode(errors="replace").replace("\r", ""))
    return next((copy.removesuffix(last_line) for copy in copies if copy.endswith(last_line)), "")


def tracebacks_in(text: str) -> tuple[list[str], int]:
    """The whole ones, and where the next may begin."""
    found = list(_TRACEBACK.finditer(text))
    end = found[-1].end() if found else 0
    begun = text.find(_HEADING, end)
    return [match[0] for match in found], begun if begun >= 0 else text.rfind("\n") + 1
