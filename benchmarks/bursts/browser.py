"""A browser without the browser: it keeps cookies, asks for all that Chromium does, and waits and
tries again as the pages do. tests/browser/test_first_visit.py compares the two.

It speaks bare HTTP/1.1, because a full client would take the CPU that the server needs. It starts
with an empty cache.
"""

import asyncio
import gzip
import json
import random
import re
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic
from typing import Any
from urllib.parse import urlencode

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

PATIENCE = 120  # for one step, with its retries
DROPPED = (OSError, TimeoutError, EOFError, WebSocketException)

_MOST_CONNECTIONS = 6
_WORKER_AFTER, _BAR_AFTER = 0.5, 2  # seconds: offline/background.js and social/unread.js
_BUSY_AFTER = 30  # to twice that, on a page from a busy server: lib/extras.js
# As many as Chromium sends, since the server pays for each.
_USUAL_HEADERS = (
    "Connection: keep-alive\r\n"
    'sec-ch-ua: "Chromium";v="140", "Not=A?Brand";v="24"\r\n'
    'sec-ch-ua-mobile: ?0\r\nsec-ch-ua-platform: "Linux"\r\n'
    "User-Agent: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 Chrome/140.0.0.0\r\n"
    "Sec-Fetch-Site: same-origin\r\nSec-Fetch-Mode: cors\r\nSec-Fetch-Dest: empty\r\n"
    "Referer: http://127.0.0.1/\r\nAccept-Encoding: gzip\r\nAccept-Language: en-US,en;q=0.9\r\n"
)
_NEEDED = re.compile(
    rb'<(?:script [^>]*?src|link rel="(?:stylesheet|modulepreload)" href)="(/[^"]+)'
)
_EXTRAS = re.compile(rb'<(?:img [^>]*?src|link rel="(?:icon|manifest)"[^>]*? href)="(/[^"]+)')
# What offline/worker.js follows. The bundled styles refer to nothing.
_PRECACHED = re.compile(rb'(?: src=| data-other=|<link [^>]*?href=|"src": )"(/[^"]+)')


class FailedError(Exception):
    """What a player would be shown as an error."""


@dataclass
class Browser:
    port: int
    counts: Counter[str]  # shared by a crowd
    haste: float = 1  # its timers run this many times sooner
    cookies: dict[str, str] = field(default_factory=dict)
    _cache: dict[bytes, asyncio.Task[bytes]] = field(default_factory=dict)
    _has_worker: bool = False
    _is_server_busy: bool = False
    _is_player: bool = False  # as its page knows. Account pages treat a guest as a visitor
    _pages_opened: int = 0
    _bar: ClientConnection | None = None
    _turns: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(_MOST_CONNECTIONS))
    _idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = field(default_factory=list)
    _sockets: list[ClientConnection] = field(default_factory=list)
    _background: list[asyncio.Task[None]] = field(default_factory=list)

    async def page(self, path: str) -> bytes:
        """Returns once its scripts could run. What it asks for after that goes on meanwhile."""
        html = await self._request("GET", path, "Accept: text/html")
        self._pages_opened += 1
        if self._bar:
            self._bar.transport.abort()
        await self._files(_NEEDED.findall(html))
        self.meanwhile(self._files(_EXTRAS.findall(html)))
        self._is_server_busy = b" data-server-busy" in html
        self._is_player = b" data-player=" in html
        for work, usual in ((self._update_worker, _WORKER_AFTER), (self._open_bar, _BAR_AFTER)):
            self.meanwhile(self._unless_left(self._pages_opened, self.delay_of_extras(usual), work))
        return html

    def delay_of_extras(self, usual: float) -> float:
        return (_BUSY_AFTER * random.uniform(1, 2) if self._is_server_busy else usual) / self.haste

    async def settle(self) -> None:
        """Waits for what its pages began in the background."""
        background, self._background = self._background, []
        await asyncio.gather(*background)

    async def submit(self, path: str, **fields: str) -> None:
        """A form, which must be accepted."""
        body = urlencode({**fields, "csrfmiddlewaretoken": self.cookies["klondike_csrf"]})
        head = "Accept: text/html\r\nContent-Type: application/x-www-form-urlencoded"
        await self._request("POST", path, head, body, expected=302)

    async def become_player(self) -> None:
        if "klondike_session" not in self.cookies:
            await self.call("POST", "/guest/")
            self._is_player = True

    async def call(self, method: str, path: str, **fields: object) -> Any:
        head = f"X-CSRFToken: {self.cookies['klondike_csrf']}"
        body = json.dumps(fields) if method == "POST" else ""
        return json.loads(await self._request(method, path, head, body) or b"null")

    async def socket(self, path: str, first_wait: float = 0) -> tuple[ClientConnection, Any]:
        """An open socket and its first frame."""
        deadline, wait, failures = monotonic() + PATIENCE, first_wait, 0
        while monotonic() < deadline:
            await asyncio.sleep(wait)
            wait = min(0.3 * 2**failures, 5) * random.uniform(0.5, 1)
            failures += 1
            socket = None
            with suppress(*DROPPED):
                socket = await self._connect(path)
                async with asyncio.timeout(35):
                    frame = json.loads(await socket.recv())
                if frame["type"] != "error":
                    self._sockets.append(socket)
                    return socket, frame
                if frame["code"] != "unavailable":
                    raise FailedError(f"{path}: {frame}")
                self.counts["refusals"] += 1
                wait = frame.get("retry_after", 0) * random.uniform(1, 2) or wait
            if socket:
                socket.transport.abort()
        raise FailedError("a socket did not open")

    def close(self) -> None:
        for task in self._background:
            task.cancel()
        for socket in self._sockets:
            socket.transport.abort()
        for _, writer in self._idle:
            writer.close()

    def meanwhile(self, work: Coroutine[Any, Any, None]) -> None:
        self._background.append(asyncio.create_task(work))

    async def _files(self, paths: Iterable[bytes]) -> None:
        await asyncio.gather(*map(self._file, paths))

    def _file(self, path: bytes) -> asyncio.Task[bytes]:
        """Each file that a page names may be cached for longer than a burst lasts."""
        if path not in self._cache:
            request = self._request("GET", path.decode(), "Accept: */*")
            self._cache[path] = asyncio.create_task(request)
        return self._cache[path]

    async def _unless_left(
        self, page: int, delay: float, work: Callable[[], Awaitable[None]]
    ) -> None:
        await asyncio.sleep(delay)
        if page == self._pages_opened:
            await work()

    async def _update_worker(self) -> None:
        """It is installed once, and after each later page the browser checks for a new one."""
        is_installed, self._has_worker = self._has_worker, True
        await self._request("GET", "/service-worker.js", "Accept: */*")
        if not is_installed:
            table = await self._request("GET", "/offline/", "Accept: */*")
            await self._files(_PRECACHED.findall(table))
            await self._files(_PRECACHED.findall(await self._file(b"/manifest.json")))

    async def _open_bar(self) -> None:
        if self._is_player:
            self._bar, _ = await self.socket("/ws/me/")

    def _connect(self, path: str) -> connect:
        return connect(
            f"ws://127.0.0.1:{self.port}{path}",
            additional_headers={"Cookie": self._cookie, "Origin": f"http://127.0.0.1:{self.port}"},
            ping_interval=None,
            compression=None,
            proxy=None,
        )

    @property
    def _cookie(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    async def _request(
        self, method: str, path: str, head: str, body: str = "", expected: int | None = None
    ) -> bytes:
        deadline = monotonic() + PATIENCE
        while monotonic() < deadline:
            self.counts["requests"] += 1
            async with self._turns, asyncio.timeout(40):
                status, headers, content = await self._exchange(method, path, head, body)
            if status == expected or (expected is None and status < 300):
                return content
            if status != 503 or "retry-after" not in headers:
                raise FailedError(f"{method} {path}: {status} {content[:100]!r}")
            self.counts["refusals"] += 1
            wait = int(headers["retry-after"]) * random.uniform(1, 2)
            await asyncio.sleep(int(headers.get("refresh", 0)) or wait)
        raise FailedError("the site stayed busy")

    async def _exchange(
        self, method: str, path: str, head: str, body: str
    ) -> tuple[int, dict[str, str], bytes]:
        while self._idle and self._idle[-1][0].at_eof():
            self._idle.pop()[1].close()
        reader, writer = (
            self._idle.pop()
            if self._idle
            else await asyncio.open_connection("127.0.0.1", self.port)
        )
        head += f"\r\nContent-Length: {len(body)}" if method == "POST" else ""
        writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n{_USUAL_HEADERS}"
            f"Cookie: {self._cookie}\r\n{head}\r\n\r\n{body}".encode()
        )
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {}
        for name, value in (line.split(": ", 1) for line in lines):
            headers[name.lower()] = value
            if name.lower() == "set-cookie":
                cookie, content = value.partition(";")[0].split("=", 1)
                self.cookies[cookie] = content
        data = await reader.readexactly(int(headers.get("content-length", 0)))
        self._idle.append((reader, writer))
        if path.endswith((".js", ".css", ".png")) and first.startswith("HTTP/1.1 200"):
            data = b""  # which nothing here reads
        is_packed = data and headers.get("content-encoding") == "gzip"
        return int(first.split()[1]), headers, gzip.decompress(data) if is_packed else data
