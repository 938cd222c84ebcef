"""The console's commands that copy the saved sector off the board, and back on to it."""

from binascii import crc32, hexlify, unhexlify

from cribboard.saving.slots import SECTOR

if False:  # for the type checker
    from collections.abc import Iterable, Iterator

    from cribboard.saving.journal import Journal

_LINE = 32  # bytes


class Backup:
    def __init__(self, journal: "Journal") -> None:
        self.restored = False
        self._journal = journal
        self._last_copied: int | None = None  # the sector's check, when it was last copied off

    def answer(self, words: list[str]) -> "Iterable[str]":
        try:
            if self._journal.nvm is None:
                raise ValueError("this chip has no safe place to save")
            if words == ["backup"]:
                return self._lines()
            if words[0] == "sector" and len(words) == 3:
                return (self._take(int(words[1]), unhexlify(words[2])),)
            if words[0] == "restore" and len(words) == 2:
                return (self._restore(int(words[1], 16)),)
            raise ValueError("use `cribboard backup` or `cribboard restore` on the computer")
        except ValueError as error:
            return (f"refused: {error}",)

    def _lines(self) -> "Iterator[str]":
        """The check is taken at the end, so it fails if a move was made meanwhile."""
        for at in range(0, SECTOR, _LINE):
            yield f"sector {at} " + hexlify(self._journal.nvm[at : at + _LINE]).decode()
        self._last_copied = self._check()
        yield f"# end of backup {self._last_copied:08x}"

    def _check(self) -> int:
        check = 0
        for at in range(0, SECTOR, _LINE):
            check = crc32(self._journal.nvm[at : at + _LINE], check)
        return check

    def _take(self, at: int, data: bytes) -> str:
        if not 0 <= at <= SECTOR - len(data):
            raise ValueError("that is outside the sector")
        if self._last_copied is None:
            self._last_copied = self._check()
        self._journal.image[at : at + len(data)] = data
        return "ok"

    def _restore(self, check: int) -> str:
        journal, last_copied, self._last_copied = self._journal, self._last_copied, None
        if last_copied not in (None, self._check()):
            raise ValueError("a move was made meanwhile, and is kept. Leave the controls alone")
        if crc32(journal.image) != check:
            raise ValueError("the sector did not arrive whole")
        journal.problem = ""
        from cribboard.saving.erasing import write_image

        write_image(journal)
        if journal.problem:
            raise ValueError("the flash did not take it")
        self.restored = True
        return "restored"
