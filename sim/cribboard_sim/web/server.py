"""Serves the page to this computer alone."""

import errno
import json
import webbrowser
from dataclasses import asdict
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import platformdirs

from cribboard.build import KEYPAD_KEYS
from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.boards.face import LABELS, Face
from cribboard_sim.drawing import picture
from cribboard_sim.errors import InputError
from cribboard_sim.web.session import Session

PORT = 8121
LARGEST_REQUEST = 4096
_PAGE = Path(__file__).parent / "page"
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_POLICY = "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'"


def _files(board: BoardFile) -> dict[str, tuple[str, bytes]]:
    face = Face(board)
    description = {
        "name": board.name,
        "about": str(board.data.get("about", "")),
        "size": [face.width, face.height],
        "holes": face.holes,
        "holeRadius": picture.HOLE_MM,
        "parts": [asdict(part) for part in face.parts],
        "controls": board.controls(),
        "keypad": KEYPAD_KEYS,
        "labels": LABELS,
        "supply": board.build.options["supply_ma"],
    }
    files = {
        "/" + path.name: (_TYPES[path.suffix] + "; charset=utf-8", path.read_bytes())
        for path in _PAGE.iterdir()
        if path.suffix in _TYPES
    }
    return files | {
        "/": files["/index.html"],
        "/board.json": ("application/json", json.dumps(description).encode()),
        "/wood.jpg": ("image/jpeg", picture.encoded(picture.wood(face, 14).reduce(2), "JPEG")),
    }


class Server(ThreadingHTTPServer):
    def __init__(self, session: Session, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.session = session
        self.files = _files(session.board)
        self.hosts = [f"{name}:{self.server_port}" for name in ("127.0.0.1", "localhost")]
        self.address = f"http://{self.hosts[0]}/"


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 30
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        path = self.path.partition("?")[0]
        if self._refuse_strangers():
            return
        if path == "/events":
            self._stream()
        elif path in self.server.files:
            self._reply(HTTPStatus.OK, *self.server.files[path])
        else:
            self._json(HTTPStatus.NOT_FOUND, {"error": "there is no such page"})

    def do_POST(self) -> None:
        if self._refuse_strangers():
            return
        length = self.headers.get("Content-Length", "")
        if not length.isdecimal():
            self._json(HTTPStatus.LENGTH_REQUIRED, {"error": "Content-Length is needed"})
        elif len(length) > 9 or int(length) > LARGEST_REQUEST:
            self._json(
                HTTPStatus.REQUEST_ENTITY_TOO_LARGE, {"error": f"at most {LARGEST_REQUEST} bytes"}
            )
        elif self.path != "/action":
            self._json(HTTPStatus.NOT_FOUND, {"error": "there is no such page"})
        else:
            try:
                self._json(
                    HTTPStatus.OK,
                    self.server.session.request(json.loads(self.rfile.read(int(length)))),
                )
            except (ValueError, RecursionError) as error:
                self._json(HTTPStatus.BAD_REQUEST, {"error": str(error)})

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def _refuse_strangers(self) -> bool:
        """Another site can point a browser here, or its own name at this address."""
        hosts, origin = self.server.hosts, self.headers.get("Origin")
        foreign = self.headers.get("Host") not in hosts or origin not in (
            None,
            *(f"http://{host}" for host in hosts),
        )
        if foreign:
            self._json(HTTPStatus.FORBIDDEN, {"error": f"open {self.server.address} instead"})
        return foreign

    def _stream(self) -> None:
        """Server-sent events, each with the parts of the state that changed."""
        session = self.server.session
        self._reply(HTTPStatus.OK, "text/event-stream", None)
        sent: dict[str, Any] = {}
        try:
            while True:
                with session.changed:
                    if session.state is sent:
                        session.changed.wait(5)
                    state = session.state
                news = {
                    key: item for key, item in state.items() if key not in sent or sent[key] != item
                }
                self.wfile.write(f"data: {json.dumps(news)}\n\n".encode())
                sent = state
        except OSError:
            pass  # the page was closed

    def _json(self, status: HTTPStatus, body: object) -> None:
        self._reply(status, "application/json", json.dumps(body).encode())

    def _reply(self, status: HTTPStatus, content_type: str, body: bytes | None) -> None:
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Security-Policy", _POLICY)
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Cache-Control", "no-store")
        if body is not None:
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body or b"")


def serve(board: BoardFile, port: int | None, flash_file: Path | None, open_browser: bool) -> None:
    flash_file = (
        flash_file
        or platformdirs.user_data_path("cribboard", appauthor=False) / f"{board.name}.flash"
    )
    session = Session(board, flash_file)
    try:
        server = Server(session, PORT if port is None else port)
    except OSError as error:
        if port is not None or error.errno != errno.EADDRINUSE:
            raise InputError(
                f"cannot use port {PORT if port is None else port}: {error.strerror}"
            ) from error
        server = Server(session, 0)
    session.start()
    print(f"The {board.name} board is at {server.address}  (Ctrl-C stops it)", flush=True)
    print(f"Its saved game is in {flash_file}", flush=True)
    if open_browser:
        webbrowser.open(server.address)
    try:
        server.serve_forever()
    except KeyboardInterrupt:
        pass
    finally:
        server.server_close()
        session.close()
