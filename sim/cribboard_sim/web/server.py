"""Serves the page to this computer alone, and keeps one WebSocket with each tab."""

import asyncio
import contextlib
import json
import logging
import socket
import threading
from typing import Self

from aiohttp import WSCloseCode, WSMsgType, web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from cribboard_sim.errors import InputError
from cribboard_sim.web import document, looks
from cribboard_sim.web.room import changes
from cribboard_sim.web.session import Session
from cribboard_sim.web.table import Message

LARGEST_MESSAGE = 8192  # A backup in base64 must fit.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def _is_our_fault(record: logging.LogRecord) -> bool:
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, ConnectionError | HttpProcessingError)


_LOG = logging.getLogger(__name__)
_LOG.addFilter(_is_our_fault)


class Server:
    """Runs on a thread of its own, within a `with` block."""

    def __init__(self, session: Session, listener: socket.socket) -> None:
        port = listener.getsockname()[1]
        self.address = f"http://127.0.0.1:{port}/"
        self._session = session
        self._listener = listener
        names = ("127.0.0.1", "localhost")
        self._hosts = [f"{name}:{port}" for name in names] + list(names) * (port == 80)
        self._files = {
            path.name: path for path in document.FOLDER.iterdir() if path.suffix in _TYPES
        }
        self._tabs: dict[web.WebSocketResponse, asyncio.Event] = {}  # each with "there is news"
        self._loop = asyncio.new_event_loop()
        self._stop = asyncio.Event()
        self._thread = threading.Thread(
            target=lambda: self._loop.run_until_complete(self._serve()), daemon=True
        )

    def __enter__(self) -> Self:
        self._session.on_change = self._announce
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()
        self._loop.close()

    async def _serve(self) -> None:
        app = web.Application(middlewares=[self._refuse_strangers])
        app.router.add_get("/socket", self._converse)
        app.router.add_get("/wood/{build}/{view}.jpg", self._wood)
        app.router.add_get("/install/cribboard-{build}.zip", self._zip)
        app.router.add_get("/{name:(index.html)?}", self._index)
        app.router.add_get("/{name:.*}", self._file)
        app.on_shutdown.append(self._hang_up)
        runner = web.AppRunner(app, access_log=None, logger=_LOG, shutdown_timeout=1)
        await runner.setup()
        await web.SockSite(runner, self._listener).start()
        await self._stop.wait()
        await runner.cleanup()

    async def _hang_up(self, _: web.Application) -> None:
        await asyncio.gather(*(tab.close(code=WSCloseCode.GOING_AWAY) for tab in self._tabs))

    @web.middleware
    async def _refuse_strangers(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Another site can point a browser here, or its own name at this address."""
        origins = (None, *(f"http://{host}" for host in self._hosts))
        headers = request.headers
        if headers.get("Host") not in self._hosts or headers.get("Origin") not in origins:
            raise web.HTTPForbidden(text=f"open {self.address} instead")
        return await handler(request)

    async def _index(self, _: web.Request) -> web.Response:
        page = document.html(keeper="on this computer")
        return web.Response(text=page, content_type="text/html", headers=_HEADERS)

    async def _file(self, request: web.Request) -> web.Response:
        path = self._files.get(request.match_info["name"])
        if not path:
            raise web.HTTPNotFound
        return web.Response(
            body=path.read_bytes(),
            content_type=_TYPES[path.suffix],
            charset="utf-8",
            headers=_HEADERS,
        )

    async def _wood(self, request: web.Request) -> web.Response:
        shelf, build, view = self._session.shelf, *map(request.match_info.get, ("build", "view"))
        if build not in shelf.names or view not in looks.FACES:
            raise web.HTTPNotFound
        image = await asyncio.to_thread(looks.wood, shelf.board(build), view)
        return web.Response(body=image, content_type="image/jpeg", headers=_HEADERS)

    async def _zip(self, request: web.Request) -> web.Response:
        try:
            packed = await asyncio.to_thread(self._session.shelf.zip, request.match_info["build"])
        except InputError as error:
            raise web.HTTPNotFound(text=str(error)) from error
        return web.Response(body=packed, content_type="application/zip", headers=_HEADERS)

    async def _converse(self, request: web.Request) -> web.WebSocketResponse:
        tab = web.WebSocketResponse(max_msg_size=LARGEST_MESSAGE, compress=False, timeout=1)
        await tab.prepare(request)
        self._tabs[tab] = asyncio.Event()
        informing = asyncio.create_task(self._inform(tab, self._tabs[tab]))
        try:
            async for message in tab:
                if message.type == WSMsgType.TEXT and (reply := await self._act(tab, message.data)):
                    await tab.send_json(reply)
        except ConnectionError:
            pass
        finally:
            informing.cancel()
            del self._tabs[tab]
            self._session.leave(tab)
        return tab

    async def _act(self, tab: web.WebSocketResponse, text: str) -> Message:
        try:
            action = json.loads(text)
        except (ValueError, RecursionError):
            return {"refused": "not JSON"}
        return await asyncio.wrap_future(self._session.submit(tab, action))

    async def _inform(self, tab: web.WebSocketResponse, news: asyncio.Event) -> None:
        """Sends the parts of the state that changed. A slow tab skips to the latest."""
        sent: Message = {}
        with contextlib.suppress(ConnectionError):
            while True:
                news.clear()
                state = self._session.state
                await tab.send_json({"state": changes(sent, state)})
                sent = state
                await news.wait()

    def _announce(self) -> None:
        def wake_each() -> None:
            for news in self._tabs.values():
                news.set()

        with contextlib.suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(wake_each)
