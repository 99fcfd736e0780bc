"""Bare HTTP/1.1 and WebSockets, because a full client would take the CPU that the server needs."""

import asyncio
import itertools
import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

DROPPED = (OSError, EOFError)

_TEXT, _CLOSE, _PING, _PONG = 0x81, 0x88, 0x89, 0x8A
_UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
    "Origin": "http://127.0.0.1",
}
_addresses = (f"127.0.{high}.{low}" for high in itertools.count(1) for low in range(1, 255))


def fresh_address() -> str:
    """A loopback address that has spent none of its limits."""
    return next(_addresses)


@dataclass
class Request:
    method: str
    path: str
    headers: dict[str, str] = field(default_factory=dict)
    body: bytes = b""

    @cached_property
    def data(self) -> bytes:
        usual = {"Host": "127.0.0.1", "Accept-Encoding": "gzip", "Content-Length": len(self.body)}
        head = "".join(f"{name}: {value}\r\n" for name, value in (usual | self.headers).items())
        return f"{self.method} {self.path} HTTP/1.1\r\n{head}\r\n".encode() + self.body


def as_json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def frame(payload: bytes, kind: int = _TEXT) -> bytes:
    """With a mask of zeros, which leaves the payload as it is."""
    size = len(payload)
    length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
    return bytes([kind]) + length + bytes(4) + payload


@dataclass
class Connection:
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    @classmethod
    async def open(cls, port: int, address: str) -> Self:
        return cls(*await asyncio.open_connection("127.0.0.1", port, local_addr=(address, 0)))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.writer.transport.abort()

    async def send(self, data: bytes) -> None:
        self.writer.write(data)
        await self.writer.drain()

    async def ask(self, request: Request) -> tuple[int, bytes]:
        await self.send(request.data)
        return await self.response()

    async def response(self) -> tuple[int, bytes]:
        """The status, and the body as it was sent."""
        head = (await self.reader.readuntil(b"\r\n\r\n")).lower()
        status, parts = int(head[9:12]), []
        if length := head.partition(b"\r\ncontent-length: ")[2]:
            return status, await self.reader.readexactly(int(length.partition(b"\r")[0]))
        while b"transfer-encoding: chunked" in head:
            size = int(await self.reader.readuntil(b"\r\n"), 16)
            parts.append((await self.reader.readexactly(size + 2))[:-2])
            if not size:
                break
        return status, b"".join(parts)

    async def upgrade(self, path: str, headers: dict[str, str]) -> dict[str, Any]:
        """Makes this a WebSocket, and returns its first message."""
        status, _ = await self.ask(Request("GET", path, _UPGRADE | headers))
        return await self.message() if status == 101 else {"type": "error", "code": status}

    async def message(self) -> dict[str, Any]:
        while True:
            kind, size = await self.reader.readexactly(2)
            if size >= 126:
                size = int.from_bytes(await self.reader.readexactly(2 if size == 126 else 8))
            payload = await self.reader.readexactly(size)
            if kind == _CLOSE:
                raise EOFError
            if kind == _PING:
                self.writer.write(frame(payload, _PONG))
            else:
                return dict(json.loads(payload))
