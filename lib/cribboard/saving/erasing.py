"""Starting the journal afresh, which takes an erase of the whole sector."""

from cribboard.saving.journal import FAILED
from cribboard.saving.slots import (
    BLANK_HEADER,
    HEADER,
    MAGIC,
    PAGE,
    SECTOR,
    VERSION,
    seal,
    seal_header,
)

if False:  # for the type checker
    from collections.abc import Iterable

    from cribboard.saving.journal import Journal


def rewrite(journal: "Journal", entries: "Iterable[bytes]", retry: bool = False) -> None:
    """Erase, and start again with `entries`. `retry` gives failed flash another chance."""
    if retry and journal.nvm is not None:
        journal.problem = ""
    image, end = journal.image, HEADER
    for at in range(0, SECTOR, PAGE):
        image[at : at + PAGE] = b"\xff" * PAGE
    for entry in entries:
        slots = seal(entry, end)
        image[end : end + len(slots)] = slots
        end += len(slots)
    journal.end, journal.needs_pardon = end, False
    if not journal.problem:
        image[:HEADER] = seal_header(MAGIC + bytes((VERSION, journal.nvm[4] + 1 & 255)))
        write_image(journal)


def write_image(journal: "Journal") -> None:
    """Replace the whole sector with the journal's image, by way of the spare unless it is blank."""
    if journal.erase_safely and journal.used():
        journal.erase_safely(journal)
    else:
        erase(journal)


def erase(journal: "Journal") -> None:
    """Erase the sector and program the image. The header goes last, so that a cut shows."""
    image, header = journal.image, journal.image[:HEADER]
    image[:HEADER] = BLANK_HEADER
    journal.erases += 1
    if journal.nvm[:HEADER] == BLANK_HEADER:
        journal.write(0, b"\x00")  # Half-erased flash can read as blank, so force a real erase.
    if not ((journal.write(0, image) or journal.write(0, image)) and journal.write(0, header)):
        journal.problem = FAILED
