"""The site on a plain file host, for its tests and its benchmark."""

import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from workshop.idle_page import launch
from workshop.site import files

_PRESSES = 20
_TIME_A_PRESS = """async () => {
  const { state } = await import('./connection.js');
  const key = (type) => document.body.dispatchEvent(
    new KeyboardEvent(type, { key: '1', code: 'Digit1', bubbles: true }));
  const frame = () => new Promise(requestAnimationFrame);
  const score = state.caption.sides[0][1];
  key('keydown');
  await new Promise((resolve) => setTimeout(resolve, 60));
  const [lights, released] = [state.lights, performance.now()];
  key('keyup');
  while (state.lights === lights || state.caption.sides[0][1] === score) await frame();
  await frame();
  return performance.now() - released;
}"""


class _PlainHost(SimpleHTTPRequestHandler):
    """It knows only the oldest types of file."""

    def guess_type(self, path: object) -> str:
        known = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
        return known.get(Path(str(path)).suffix, "application/octet-stream")

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def hosting(site: Path) -> Iterator[str]:
    """Yield the address of the site, which is under a sub-path."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_PlainHost, directory=site.parent)) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}/{site.name}/"
        finally:
            host.shutdown()


@dataclass
class Figures:
    size_mb: float
    ready_s: float  # This is for a first visit, until the caption asks its question.
    presses_ms: list[float]  # Each runs from a key's release to the frame after the lights changed.


def measure() -> Figures:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = Path(folder, "site")
        files.write(site)
        with hosting(site) as address:
            page = launch(playwright).new_page()
            began = time.monotonic()
            page.goto(address)
            page.wait_for_function("document.querySelector('#asking').textContent")
            ready_s = time.monotonic() - began
            expect(page.locator("#asking")).to_have_text("How many points?")
            presses_ms = []
            for _ in range(_PRESSES):
                presses_ms.append(page.evaluate(_TIME_A_PRESS))
                page.wait_for_timeout(700)
        return Figures(files.size_mb(site), ready_s, presses_ms)
