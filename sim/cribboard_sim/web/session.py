"""The simulated board behind the page, kept in step with real time by one thread."""

import base64
import contextlib
import os
import queue
import random
import re
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from cribboard.rules import cards
from cribboard.rules.setup import Setup
from cribboard_sim import sources
from cribboard_sim.bench import Bench
from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.drawing import picture
from cribboard_sim.driving.driver import Driver
from cribboard_sim.driving.rig import NoAnswer
from cribboard_sim.errors import InputError
from cribboard_sim.machine.flash import SECTOR
from cribboard_sim.records import pack, reader

_SLICE_MS = 16
_CONSOLE_KEPT = 12_000
_OUR_QUESTIONS = re.compile(r"\0[^\0]*(\0|$)")


class _DemoOver(Exception):
    pass


class _PageBench(Bench):
    """Keeps the page's own questions out of the console that it shows."""

    def ask(self, command: str, ends_with: str = "\n") -> str:
        self.machine.console.write("\0")
        try:
            return super().ask(command, ends_with)
        finally:
            self.machine.console.write("\0")


class _DemoBench(_PageBench):
    """Slow enough to watch: every wait passes in real time."""

    press_ms = 220.0
    detent_ms = 110.0
    pace: Callable[[Bench, float], None] | None = None

    def wait(self, ms: float) -> None:
        while self.pace and ms > 0:
            super().wait(min(ms, _SLICE_MS))
            self.pace(self, min(ms, _SLICE_MS))
            ms -= _SLICE_MS
        if not self.pace:
            super().wait(ms)

    def push(self, control: str) -> None:
        self.wait(350)
        super().push(control)


class Session:
    def __init__(
        self, board: BoardFile, flash_file: Path, sleep: Callable[[float], None] = time.sleep
    ) -> None:
        self.board = board
        self.state: dict[str, Any] = {}
        self.changed = threading.Condition()
        self._flash_file = flash_file
        self._sleep = sleep
        self._requests: queue.SimpleQueue[tuple[dict[str, Any], queue.SimpleQueue[Any]]] = (
            queue.SimpleQueue()
        )
        self._wants_demo = self._closing = False
        self._message = ""
        self._sources = self._source_times()
        self._bench = _PageBench(board, flash=self._stored_flash(), seed=None, on=False)
        self._bench.machine.on_saved = self._store_flash
        self._bench.machine.power_on()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._publish(self._bench)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._closing = True
        if self._thread.is_alive():
            self._thread.join()
        self._bench.power_off()

    def request(self, action: dict[str, Any]) -> Any:
        """From any thread. Raises InputError if the action cannot be done."""
        reply: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._requests.put((action, reply))
        answer = reply.get()
        if isinstance(answer, Exception):
            raise InputError(str(answer).partition("\n")[0]) from answer
        return answer

    def act(self, action: dict[str, Any]) -> Any:
        bench = self._bench
        match action:
            case {"do": "push", "control": str(control)}:
                bench.push(control)
                bench.wait(20)  # a click may be shorter than any finger's press
            case {"do": "release", "control": str(control)} if control in self.board.controls():
                bench.release(control)
                bench.wait(bench.press_ms)
            case {"do": "turn", "detents": int(detents)} if abs(detents) <= 121:
                bench.turn(detents)
            case {"do": "type", "text": str(text)}:
                bench.type(text + "\r")
            case {"do": "power", "on": bool(on)}:
                bench.machine.tracebacks.clear()
                bench.machine.power_on() if on else bench.power_off()
            case {"do": "screen", "on": bool(on)}:
                bench.plug_screen(on)
            case {"do": "demo", "on": bool(on)}:
                self._wants_demo = on
            case {"do": "record"}:
                return {"record": self._running().record()}
            case {"do": "deal"}:
                status = self._running().status()
                dealt = pack.deal(random.Random(), status["players"], status["hand_size"])
                piles = {"Starter": [dealt.starter]} | {
                    f"Player {n}": hand for n, hand in enumerate(dealt.hands, 1)
                }
                return {
                    "piles": [
                        [name, list(map(cards.name, pile))]
                        for name, pile in (piles | {"Crib": dealt.crib}).items()
                    ]
                }
            case _:
                raise InputError("not an action that this board has")
        return {}

    def reload_if_edited(self) -> None:
        sources = self._source_times()
        if sources != self._sources and self._bench.machine.run:
            self._bench.power_off()
            self._bench.machine.console.write("\nThe firmware changed: restarting.\n")
            self.act({"do": "power", "on": True})
        self._sources = sources

    def play_demo(self) -> None:
        """On a board of its own, so that the visitor's game is as they left it."""
        setup = Setup()
        setup.referee, setup.dealer, setup.target = True, 0, 61
        with _DemoBench(self.board) as demo, contextlib.suppress(_DemoOver, NoAnswer, InputError):
            game = reader.parse(pack.game_record(random.Random(), setup))
            driver = Driver(demo)
            driver.start(game.setup)
            demo.pace = self._pace_demo
            for step in game.steps:
                driver.perform(step)
                demo.wait(3500 if driver.asks("count") else 900)
            demo.wait(8000)
        self._wants_demo = False

    def _running(self) -> Bench:
        if not self._bench.machine.run:
            raise InputError("the board is switched off")
        return self._bench

    def _run(self) -> None:
        last = looked = time.monotonic()
        while not self._closing:
            self._serve_requests()
            if self._wants_demo:
                self.play_demo()
            now = time.monotonic()
            self._bench.wait(min((now - last) * 1000, 250))
            last = now
            if now - looked > 0.5:
                looked = now
                self.reload_if_edited()
            self._publish(self._bench)
            self._sleep(_SLICE_MS / 2000)

    def _pace_demo(self, demo: Bench, ms: float) -> None:
        self._publish(demo)
        self._sleep(ms / 1000)
        if self._closing or not self._requests.empty():  # any touch takes the board back
            raise _DemoOver

    def _serve_requests(self) -> None:
        while not self._requests.empty():
            action, reply = self._requests.get()
            try:
                reply.put(self.act(action))
            except (ValueError, NoAnswer) as error:
                reply.put(error)

    def _publish(self, bench: Bench) -> None:
        circuit, machine = bench.circuit, bench.machine
        lights = [
            [track, hole, *hue, round(strength, 3)]
            for track, holes in enumerate(circuit.lit())
            for hole, colour in holes.items()
            for hue, strength in [picture.as_seen(colour)]
        ]
        state = {
            "lights": lights,
            "screen": base64.b64encode(bench.screen_pixels()).decode(),
            "contrast": circuit.panel.contrast if circuit.panel else 0,
            "plugged": bool(circuit.panel and circuit.panel.plugged),
            "power": machine.run is not None,
            "current": round(circuit.current_ma()) if machine.run else 0,
            "down": [name for name, switch in circuit.switches.items() if switch in circuit.closed],
            "knob": sum(bench.knob_positions),
            "console": _OUR_QUESTIONS.sub("", bench.console)[-_CONSOLE_KEPT:],
            "fault": machine.tracebacks[-1] if machine.tracebacks else self._message,
            "demo": bench is not self._bench,
        }
        if state != self.state:
            with self.changed:
                self.state = state
                self.changed.notify_all()

    def _source_times(self) -> dict[str, int]:
        times = {}
        for name, path in (
            sources.firmware_files() | {"code.py": sources.ROOT / "code.py"}
        ).items():
            with contextlib.suppress(OSError):  # an editor is replacing it
                times[name] = path.stat().st_mtime_ns
        return times

    def _stored_flash(self) -> bytes | None:
        if not self._flash_file.exists():
            return None
        if self._flash_file.stat().st_size != SECTOR:
            raise InputError(f"{self._flash_file} is not a flash image of {SECTOR} bytes")
        return self._flash_file.read_bytes()

    def _store_flash(self) -> None:
        draft = self._flash_file.with_name(f"{self._flash_file.name}.{os.getpid()}.new")
        try:
            draft.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(self._bench.flash.image)
            draft.replace(self._flash_file)
            self._message = ""
        except OSError as error:
            self._message = f"Not saved. {self._flash_file}: {error.strerror}"
