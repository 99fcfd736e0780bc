"""A browser without the browser: it keeps cookies, and waits and tries again as the pages do.

It speaks bare HTTP/1.1, because a full client would take the CPU that the server needs. It has the
static files already.
"""

import asyncio
import gzip
import json
import random
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic
from typing import Any
from urllib.parse import urlencode

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

PATIENCE = 120  # for one step, with its retries
DROPPED = (OSError, TimeoutError, EOFError, WebSocketException)


class FailedError(Exception):
    """What a player would be shown as an error."""


@dataclass
class Browser:
    port: int
    counts: Counter[str]  # shared by a crowd
    cookies: dict[str, str] = field(default_factory=dict)
    _link: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
    _sockets: list[ClientConnection] = field(default_factory=list)

    async def page(self, path: str) -> bytes:
        return await self._request("GET", path, "Accept: text/html")

    async def submit(self, path: str, **fields: str) -> None:
        """A form, which must be accepted."""
        body = urlencode({**fields, "csrfmiddlewaretoken": self.cookies["klondike_csrf"]})
        head = "Accept: text/html\r\nContent-Type: application/x-www-form-urlencoded"
        await self._request("POST", path, head, body, expected=302)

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
        for socket in self._sockets:
            socket.transport.abort()
        if self._link:
            self._link[1].close()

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
            async with asyncio.timeout(40):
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
        if self._link is None or self._link[0].at_eof():
            self._link = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self._link
        writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\nCookie: {self._cookie}\r\n"
            f"Accept-Encoding: gzip\r\nContent-Length: {len(body)}\r\n{head}\r\n\r\n{body}".encode()
        )
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {}
        for name, value in (line.split(": ", 1) for line in lines):
            headers[name.lower()] = value
            if name.lower() == "set-cookie":
                cookie, content = value.partition(";")[0].split("=", 1)
                self.cookies[cookie] = content
        data = await reader.readexactly(int(headers.get("content-length", 0)))
        is_packed = headers.get("content-encoding") == "gzip"
        return int(first.split()[1]), headers, gzip.decompress(data) if is_packed else data
