"""Twisted's TCP connection, made to share the event loop fairly.

Twisted reads 64 KB from every connection that has data, and parses it all, before anything else
runs. A thousand requests that arrive together would hold every move up for half a second. Here a
socket's single short message is read at once, and all other reads take turns.

This uses Twisted's internals, as protocols.py does. tests/site/test_limits.py covers it.
"""

import asyncio
from itertools import islice
from typing import Any

from twisted.internet import main, tcp

READS_A_ROUND = 16  # of the event loop; and as many again for connections that have had to wait
# In bytes. Parsing costs by the frame or the chunk, and either can be six bytes long.
_ONE_MESSAGE, _SOCKET_READ, _HTTP_READ = 128, 1024, 4096
_SECONDS_BETWEEN_LOOKS = 0.01  # at sockets whose messages are still being handled


class _Turns:
    def __init__(self) -> None:
        self._taken = 0
        self._waiting: dict[Connection, None] = {}
        self._giving: asyncio.Task[None] | None = None

    def take(self) -> bool:
        if not self._taken:
            asyncio.get_running_loop().call_soon(setattr, self, "_taken", 0)
        self._taken += 1
        return self._taken <= READS_A_ROUND

    def wait(self, connection: "Connection") -> None:
        self._waiting[connection] = None
        if not self._giving or self._giving.done():
            self._giving = asyncio.create_task(self._give())

    async def _give(self) -> None:
        while self._waiting:
            ready = (each for each in self._waiting if not each.is_ahead())
            chosen = list(islice(ready, READS_A_ROUND))
            for connection in chosen:
                del self._waiting[connection]
                connection.give_turn()
            await asyncio.sleep(0 if chosen else _SECONDS_BETWEEN_LOOKS)


_turns = _Turns()


class Connection(tcp.Server):
    messages: asyncio.Queue[Any] | None = None  # to the application, once this is a WebSocket
    _has_turn = _has_more = _is_paused = False

    def is_ahead(self) -> bool:
        """Backpressure: Daphne's queue is unbounded, so a socket is read only when it is empty."""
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
        if not self.is_ahead():
            if self.messages and not self._has_more:
                return self._read(_ONE_MESSAGE)
            if self._has_turn or _turns.take():
                return self._read(_SOCKET_READ if self.messages else _HTTP_READ)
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
            super().write(data)

    @property
    def unsent_bytes(self) -> int:
        """Twisted has no public measure of its backlog."""
        return len(self.dataBuffer) - self.offset + self._tempDataLen
