"""A 128x64 OLED panel, which knows only the bytes that reach it over I2C."""

WIDTH, HEIGHT = 128, 64
_ARGUMENTS = {0x81: 1, 0xA8: 1, 0xAD: 1, 0xD3: 1, 0xD5: 1, 0xD9: 1, 0xDA: 1, 0xDB: 1}
_SSD1306_ARGUMENTS = {0x20: 1, 0x21: 2, 0x22: 2, 0x8D: 1}
_SCROLL_ARGUMENTS = {0x26: 6, 0x27: 6, 0x29: 5, 0x2A: 5, 0xA3: 2}  # Scrolling is not shown.
_INVERTED = bytes(range(255, -1, -1))


class Panel:
    """An SH1106 has 132 columns of memory, shows the middle 128, and has page addressing only."""

    def __init__(self, chip: str = "SSD1306", address: int = 0x3C) -> None:
        self.chip = chip
        self.address = address
        self.plugged = True
        self.holds_pull_ups = False  # as when a maker leaves out the two resistors
        self._columns = 132 if chip == "SH1106" else WIDTH
        self._arguments = dict(_ARGUMENTS)
        if chip == "SSD1306":
            self._arguments |= _SSD1306_ARGUMENTS | _SCROLL_ARGUMENTS
        self.reset()

    def reset(self) -> None:
        self.on = False
        self.contrast = 0x7F
        self._memory = [bytearray(self._columns) for _ in range(HEIGHT // 8)]
        self._command: list[int] = []
        self._horizontal = self._inverted = self._all_lit = False
        # The glass is mounted so that a picture is upright once both directions are reversed.
        self._mirrored = self._upside_down = True
        self._start_line = self._offset = 0
        self._column = self._page = 0
        self._column_window, self._page_window = (0, WIDTH - 1), (0, 7)

    def pages(self) -> bytes:
        """What is lit: eight strips of 128 bytes, each byte a column of 8 with bit 0 on top."""
        if not self.on:
            return bytes(WIDTH * HEIGHT // 8)
        if self._all_lit:
            return b"\xff" * (WIDTH * HEIGHT // 8)
        left, direction = (self._columns - WIDTH) // 2, -1 if self._mirrored else 1
        lit = b"".join(page[left : left + WIDTH][::direction] for page in self._memory)
        if self._upside_down or self._start_line or self._offset:
            lit = self._in_the_order_scanned(lit)
        return lit.translate(_INVERTED) if self._inverted else lit

    def receive(self, message: bytes) -> None:
        at = 0
        while at < len(message):
            control = message[at]
            end = at + 2 if control & 0x80 else len(message)
            if control & 0x40:
                self._data(message[at + 1 : end])
            else:
                for byte in message[at + 1 : end]:
                    self._command_byte(byte)
            at = end

    def _in_the_order_scanned(self, pixels: bytes) -> bytes:
        moved, first = bytearray(len(pixels)), (self._start_line + self._offset) % HEIGHT
        for x in range(WIDTH):
            rows = f"{int.from_bytes(pixels[x::WIDTH], 'little'):0{HEIGHT}b}"[::-1]
            rows = rows[first:] + rows[:first]
            column = int(rows if self._upside_down else rows[::-1], 2)
            moved[x::WIDTH] = column.to_bytes(HEIGHT // 8, "little")
        return bytes(moved)

    def _command_byte(self, byte: int) -> None:
        self._command.append(byte)
        code, *given = self._command
        if len(given) < self._arguments.get(code, 0):
            return
        self._command = []
        if code < 0x10:
            self._column = self._column & 0xF0 | code
        elif code < 0x20:
            self._column = self._column & 0x0F | (code & 15) << 4
        elif code == 0x20 and given:
            self._horizontal = given[0] & 3 == 0
        elif code == 0x21 and given:
            self._column_window, self._column = (given[0], given[1]), given[0]
        elif code == 0x22 and given:
            self._page_window, self._page = (given[0] & 7, given[1] & 7), given[0] & 7
        elif code == 0x81:
            self.contrast = given[0]
        elif code in (0xAE, 0xAF):
            self.on = code == 0xAF
        elif code & 0xF8 == 0xB0:
            self._page = code & 7
        else:
            self._change_the_view(code, given)

    def _change_the_view(self, code: int, given: list[int]) -> None:
        if code & 0xC0 == 0x40:
            self._start_line = code & 0x3F
        elif code == 0xD3:
            self._offset = given[0]
        elif code in (0xA0, 0xA1) and self._mirrored != (code == 0xA0):
            self._mirrored = code == 0xA0
            for page in self._memory:  # Only what is written from now on is mirrored.
                page.reverse()
        elif code in (0xA4, 0xA5):
            self._all_lit = code == 0xA5
        elif code in (0xA6, 0xA7):
            self._inverted = code == 0xA7
        elif code & 0xF0 == 0xC0:
            self._upside_down = not code & 8

    def _data(self, data: bytes) -> None:
        """Stored a row of the window at a time, since a byte at a time is slow."""
        (left, right), (top, bottom) = self._column_window, self._page_window
        while data:
            size = max(right + 1 - self._column, 1) if self._horizontal else len(data)
            row, data = data[:size], data[size:]
            kept = row[: max(self._columns - self._column, 0)]
            self._memory[self._page][self._column : self._column + len(kept)] = kept
            self._column += len(row)
            if self._horizontal and self._column > right:
                self._column, self._page = left, top if self._page >= bottom else self._page + 1
