"""The console's commands that copy the saved sector off the board, and back on to it."""

from binascii import crc32, hexlify, unhexlify

from cribboard.saving.slots import SECTOR

if False:  # for the type checker
    from collections.abc import Iterable, Iterator

    from cribboard.saving.journal import Journal

RESTORED = "restored"
_LINE = 32  # bytes


def answer(words: list[str], journal: "Journal") -> "Iterable[str]":
    try:
        if journal.nvm is None:
            raise ValueError("this chip has no safe place to save")
        if words == ["backup"]:
            return _lines(journal)
        if words[0] == "sector" and len(words) == 3:
            return (_take(journal, int(words[1]), unhexlify(words[2])),)
        if words[0] == "restore" and len(words) == 2:
            return (_restore(journal, int(words[1], 16)),)
        raise ValueError("use `cribboard backup` or `cribboard restore` on the computer")
    except ValueError as error:
        return (f"refused: {error}",)


def _lines(journal: "Journal") -> "Iterator[str]":
    """The check is of the sector as it is at the end, so it fails if a move was made meanwhile."""
    for at in range(0, SECTOR, _LINE):
        yield f"sector {at} " + hexlify(journal.nvm[at : at + _LINE]).decode()
    check = 0
    for at in range(0, SECTOR, _LINE):
        check = crc32(journal.nvm[at : at + _LINE], check)
    yield f"# end of backup {check:08x}"


def _take(journal: "Journal", at: int, data: bytes) -> str:
    if not 0 <= at <= SECTOR - len(data):
        raise ValueError("that is outside the sector")
    journal.image[at : at + len(data)] = data
    return "ok"


def _restore(journal: "Journal", check: int) -> str:
    if crc32(journal.image) != check:
        raise ValueError("the sector did not arrive whole")
    journal.problem = ""
    journal.write_image()
    if journal.problem:
        raise ValueError("the flash did not take it")
    return RESTORED
