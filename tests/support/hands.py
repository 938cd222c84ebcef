"""Working the page as a person does: with real touch events, and with pauses."""

from contextlib import contextmanager


@contextmanager
def stopped_clock(page):
    """Time passes in the page only when the test says so."""
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    try:
        yield
    finally:
        page.clock.resume()


def pause(page):
    """Leave the controls still for long enough that the next touch is taken as meant."""
    page.clock.fast_forward(1000)


def centre(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Thumb:
    """Its touches go through the browser's own handling of taps and scrolls."""

    def __init__(self, page):
        self._session = page.context.new_cdp_session(page)

    def down(self, *places):
        self._send("touchStart", places)

    def slide(self, place, across, down, steps=4):
        x, y = place
        for step in range(1, steps + 1):
            self._send("touchMove", [(x + across * step / steps, y + down * step / steps)])

    def up(self):
        self._send("touchEnd", [])

    def touch(self, place, across=0, down=0):
        self.down(place)
        if across or down:
            self.slide(place, across, down)
        self.up()

    def _send(self, kind, places):
        points = [{"id": number, "x": x, "y": y} for number, (x, y) in enumerate(places)]
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
