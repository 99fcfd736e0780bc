"""Twisted's TCP connection, made to share the event loop fairly.

Twisted reads 64 KB from every connection that has data, and parses it all, before anything else
runs. A thousand requests that arrive together would hold every move up for half a second. Here a
socket's single short message is read at once, and all other reads take turns.

This uses Twisted's internals, as protocols.py does. tests/site/test_connections.py covers it.
"""

import asyncio
import math
from collections import deque
from collections.abc import Iterable
from time import thread_time
from typing import Any

from twisted.internet import asyncioreactor, main, tcp

# For HTTP and WebSockets alike.
MOST_UNREAD_BYTES = 512 * 1024
CLOSE_GRACE_SECONDS = 5

_SECONDS_A_ROUND = 0.003  # of reading; and as much again for connections that have had to wait
_LEAST_SECONDS_A_READ = 0.0001
_SECONDS_BETWEEN_LOOKS = 0.02  # at sockets that are ahead
# In bytes. Parsing costs by the frame or the chunk, and either can be six bytes long.
_ONE_MESSAGE, _SOCKET_READ, _HTTP_READ = 128, 1024, 4096

# Twisted sets up a context for its own log, which we discard, around every read and write.
asyncioreactor.callWithLogger = lambda _, call, *args: call(*args)  # type: ignore[attr-defined]


class _Turns:
    """Lets a few reads into each round of the event loop. Addresses that have to wait alternate."""

    def __init__(self) -> None:
        self._seconds_a_read = 0.0003  # a moving average: a handshake costs ten times a file
        self._taken = 0
        self._ahead: list[Connection] = []  # which join the line once their messages are handled
        self._waiting: dict[object, deque[Connection]] = {}

    @property
    def _reads_a_round(self) -> int:
        return math.ceil(_SECONDS_A_ROUND / self._seconds_a_read)

    def take(self) -> bool:
        if not self._taken:
            asyncio.get_running_loop().call_soon(setattr, self, "_taken", 0)
        self._taken += 1
        return self._taken <= self._reads_a_round

    def took(self, seconds: float) -> None:
        self._seconds_a_read += (max(seconds, _LEAST_SECONDS_A_READ) - self._seconds_a_read) / 10

    def wait(self, connection: "Connection") -> None:
        loop = asyncio.get_running_loop()
        if connection.is_ahead:
            if not self._ahead:
                loop.call_later(_SECONDS_BETWEEN_LOOKS, self._look_again)
            self._ahead.append(connection)
        else:
            if not self._waiting:
                loop.call_soon(self._give)
            self._waiting.setdefault(connection.hostname, deque()).append(connection)

    def _look_again(self) -> None:
        ahead, self._ahead = self._ahead, []
        for connection in ahead:
            self.wait(connection)

    def _give(self) -> None:
        for _ in range(self._reads_a_round):
            address = next(iter(self._waiting))
            line = self._waiting.pop(address)
            line.popleft().give_turn()
            if line:
                self._waiting[address] = line
            if not self._waiting:
                return
        asyncio.get_running_loop().call_soon(self._give)


_turns = _Turns()


class Connection(tcp.Server):
    messages: asyncio.Queue[Any] | None = None  # to the application, once this is a WebSocket
    _has_more = False  # the last read filled its buffer
    _has_turn = _is_paused = False

    @property
    def is_ahead(self) -> bool:
        """Backpressure: Daphne's queue is unbounded, so a socket is read only while it is empty."""
        return bool(self.connected and self.messages and not self.messages.empty())

    def give_turn(self) -> None:
        self._has_turn = True
        if not self._is_paused:
            self.resumeProducing()

    def pauseProducing(self) -> None:  # noqa: N802
        self._is_paused = True
        super().pauseProducing()  # type: ignore[no-untyped-call]

    def resumeProducing(self) -> None:  # noqa: N802
        self._is_paused = False
        super().resumeProducing()  # type: ignore[no-untyped-call]

    def doRead(self) -> Any:  # noqa: N802
        if not self.is_ahead:
            if self.messages and not self._has_more:
                return self._read(_ONE_MESSAGE)
            if self._has_turn or _turns.take():
                began = thread_time()
                outcome = self._read(_SOCKET_READ if self.messages else _HTTP_READ)
                _turns.took(thread_time() - began)
                return outcome
        self.stopReading()  # type: ignore[no-untyped-call]
        return _turns.wait(self)

    def _read(self, size: int) -> Any:
        try:
            data = self.socket.recv(size)
        except BlockingIOError:
            return None
        except OSError:
            return main.CONNECTION_LOST
        self._has_turn, self._has_more = False, len(data) == size
        return self._dataReceived(data)

    def write(self, data: bytes) -> None:
        """Sends at once if it can. Twisted would first ask the event loop to watch the socket, and
        afterwards to stop, which costs more than the sending."""
        if self.connected and not self.unsent_bytes:
            sent = self.writeSomeData(data)
            data = data[sent:] if isinstance(sent, int) else data  # an error will recur
        if data:
            super().write(data)  # type: ignore[no-untyped-call]

    def writeSequence(self, iovec: Iterable[bytes]) -> None:  # noqa: N802
        self.write(b"".join(iovec))

    @property
    def unsent_bytes(self) -> int:
        """Twisted has no public measure of its backlog."""
        return len(self.dataBuffer) - self.offset + self._tempDataLen
