"""Daphne's WebSocket, with these guards. protocols.py says why, and where their tests are.

Reading pauses while a socket has messages unhandled (connections.py)
    They would queue without limit. test_a_socket_that_is_far_ahead…
A socket that does not read is dropped
    Its frames would pile up in memory. test_a_client_that_never_reads…
A rate limit on pings
    They bypass the application's limit. test_a_flood_of_pings…
A closing socket has 4 to 5 s to answer
    It would be reset within 1 s, before a slow client heard why. test_a_slow_client_has_time…
A closed socket leaves no reference cycle
    It would stay in memory until a full collection. tests/site/test_garbage.py

It also skips Autobahn's needless work on each frame, which `python -m benchmarks.load` measures.
"""

import asyncio
from functools import cached_property
from typing import Any

from autobahn.websocket import protocol as autobahn_protocol
from daphne.ws_protocol import WebSocketProtocol

from games.common.errors import TooManyError
from games.common.socket_limits import TokenBucket
from klondike_site.serving.connections import MOST_UNREAD_BYTES

# Autobahn pretty-prints each socket's settings for a debug message, even when nobody will see it.
autobahn_protocol.pformat = lambda _: ""  # type: ignore[attr-defined, assignment, misc]


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    @cached_property
    def _pings(self) -> TokenBucket:
        return TokenBucket()

    def applicationCreateWorked(self, queue: asyncio.Queue[Any]) -> None:  # noqa: N802
        super().applicationCreateWorked(queue)
        self.transport.messages = queue

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        """Skips Autobahn's debug message, which it colours in even when nobody will see it."""
        self._dataReceived(data)

    def onMessageEnd(self) -> None:  # noqa: N802
        """Skips an event, and its Deferreds, that nothing here listens for."""
        if not self.failedByMe:
            self.onMessage(b"".join(self.message_data), self.message_is_binary)
        self.message_data.clear()

    def sendData(self, data: bytes, *_: object) -> None:  # noqa: N802
        """Skips a debug message, and a queue that only Autobahn's own tests use."""
        self.transport.write(data)

    def onPing(self, payload: bytes) -> None:  # noqa: N802
        """Rate-limits pings, which never reach the application's own limit."""
        try:
            self._pings.spend()
        except TooManyError:
            self.transport.abortConnection()
        else:
            if self._can_send():
                super().onPing(payload)

    def serverSend(self, content: Any, binary: bool = False) -> None:  # noqa: N802
        if self._can_send():
            super().serverSend(content, binary)

    def connectionLost(self, reason: Any) -> None:  # noqa: N802
        super().connectionLost(reason)
        self.is_closed = self.is_open = None  # Autobahn's results, which refer back to the socket

    def _can_send(self) -> bool:
        """Drops a client that has stopped reading. Autobahn raises on a closed socket."""
        if self.state != self.STATE_OPEN:
            return False
        if self.transport.unsent_bytes > MOST_UNREAD_BYTES:
            self.transport.abortConnection()
            return False
        return True

    def close_for_restart(self) -> None:
        """Tells the client why, so that it reconnects."""
        if self.state == self.STATE_OPEN:
            self.sendClose(4503, "The server is restarting.")
