"""Writes controllers.tsv: `python -P -m workshop.controllers CIRCUITPYTHON_SOURCE`."""

import csv
import re
import sys
from pathlib import Path

from cribboard_sim.boards.controllers import TABLE


def row(folder: Path) -> dict[str, str]:
    def source(name: str) -> str:
        text = (folder / name).read_text(encoding="utf-8")
        return re.sub(r"//[^\n]*|/\*.*?\*/", "", text, flags=re.DOTALL)

    defined = dict(re.findall(r'#define\s+MICROPY_HW_(\w+)\s+"(.*)"', source("mpconfigboard.h")))
    radio = re.search(r"^CIRCUITPY_CYW43\s*=\s*1", source("mpconfigboard.mk"), re.MULTILINE)
    names: dict[int, list[str]] = {}
    for name, gpio in re.findall(r"QSTR_(\w+)\),\s*MP_ROM_PTR\(&pin_GPIO(\d+)", source("pins.c")):
        if not any(name in taken for taken in names.values()):  # A name's first GPIO wins.
            names.setdefault(int(gpio), []).append(name)
    return {
        "board_id": folder.name,
        "title": defined["BOARD_NAME"],
        "chip": defined["MCU_NAME"][:6],
        "radio": "yes" if radio else "no",
        "names_by_gpio": " ".join("/".join(names.get(n, "-")) for n in range(max(names) + 1)),
    }


if __name__ == "__main__":
    rows = [row(path) for path in sorted(Path(sys.argv[1]).glob("ports/raspberrypi/boards/*"))]
    with TABLE.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter="\t", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
