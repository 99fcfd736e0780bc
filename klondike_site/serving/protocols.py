"""Guards that need Daphne's and Twisted's internals. No other module may use those.

Daphne buffers without limit whatever a client sends or fails to read, out of the application's
sight. pyproject.toml caps the versions, and docs/architecture.md names each guard's test.
"""

import asyncio
import socket
from functools import cached_property
from time import monotonic
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.server import Server, reactor
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from django.http import HttpRequest, parse_cookie
from twisted.internet.defer import Deferred

from games.common.errors import TooManyError
from games.common.runtime import gate
from games.common.socket_limits import Allowance
from klondike_site.too_large import too_large
from siteconfig.uploads import largest_body

LARGEST_FRAME = 64 * 1024  # either way; our own limit on a client's message is far lower
_MOST_QUEUED_BYTES = 16 * 1024
_MOST_QUEUED_MESSAGES = 64
_MOST_UNREAD_BYTES = 512 * 1024
_SECONDS_TO_HEAR_A_REFUSAL = 5
_SECONDS_TO_READ = 120
_SECONDS_TO_FINISH = 5


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Refuses a large body as it arrives. Twisted would store all of it before Django saw any."""

    _received = 0
    _refused = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Twisted would parse a form on the event loop, where a large one stalls every player.
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        super().gotLength(0)
        self._check(length or 0)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self._received += len(data)
        self._check(self._received)
        if not self._refused:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:  # noqa: N802
        if self._refused:
            self.channel.loseConnection()
        else:
            super().requestReceived(*request_line)
            if self.transport is None:  # Daphne has made a WebSocket of it, and leaves a cycle
                self.channel.requests.remove(self)

    def handle_exception(self, exception: BaseException) -> None:
        """Daphne would try to send an error page after a stream that failed, and so raise in the
        loop that reaps every connection. Hanging up tells the client that it has only a part."""
        if self._response_started:
            self.transport.abortConnection()
        else:
            super().handle_exception(exception)

    async def wait_for_reader(self) -> None:
        """Holds an answer back while much is unread, and drops a client that never catches up."""
        deadline = monotonic() + _SECONDS_TO_READ
        while self.channel and _unread_bytes(self.transport) > _MOST_UNREAD_BYTES:
            if monotonic() > deadline:
                self.transport.abortConnection()
            await asyncio.sleep(0.05)

    @cached_property
    def _head(self) -> HttpRequest:
        """As much of the request as Django needs to judge its size and to refuse it."""
        request = HttpRequest()
        request.path = request.path_info = self.channel._path.decode("latin-1").partition("?")[0]
        request.COOKIES = parse_cookie(self._header("Cookie"))
        request.META["HTTP_ACCEPT_LANGUAGE"] = self._header("Accept-Language")
        return request

    @cached_property
    def _largest_body(self) -> int:
        return largest_body(self._head)

    def _header(self, name: str) -> str:
        return (self.getHeader(name.encode()) or b"").decode("latin-1")

    def _check(self, size: int) -> None:
        is_small = size <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if self._refused or is_small or size <= self._largest_body:
            return
        self._refused = True
        answer = too_large(self._head)
        answer["Connection"], answer["Content-Length"] = "close", len(answer.content)
        self.channel.write(b"HTTP/1.1 413 Content Too Large\r\n" + answer.serialize())
        # To hang up at once would reset a client that is still sending, before it reads this.
        reactor.callLater(_SECONDS_TO_HEAR_A_REFUSAL, self.channel.transport.abortConnection)


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    _queued_bytes = 0
    _paused = False

    @cached_property
    def _pings(self) -> Allowance:
        return Allowance()

    def onMessage(self, payload: bytes, is_binary: bool) -> None:  # noqa: N802
        """Backpressure: Daphne's queue to the application is unbounded, so this stops reading."""
        waiting = self.application_queue.qsize()
        self._queued_bytes = len(payload) + (self._queued_bytes if waiting else 0)
        super().onMessage(payload, is_binary)
        is_ahead = waiting > _MOST_QUEUED_MESSAGES or self._queued_bytes > _MOST_QUEUED_BYTES
        if is_ahead and not self._paused:
            self._paused = True
            self.transport.pauseProducing()
            self._resume_when_drained()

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
        if _unread_bytes(self.transport) > _MOST_UNREAD_BYTES:
            self.transport.abortConnection()
            return False
        return True

    def close_for_restart(self) -> None:
        """Tells the client why, so that it reconnects."""
        if self.state == self.STATE_OPEN:
            self.sendClose(4503, "The server is restarting.")

    def _resume_when_drained(self) -> None:
        if self.state == self.STATE_CLOSED:
            return
        if self.application_queue.empty():
            self._paused = False
            self.transport.resumeProducing()
        else:
            reactor.callLater(0.01, self._resume_when_drained)


class BoundedServer(Server):  # type: ignore[misc]
    """Installs the two classes above, on a socket that worker processes can share."""

    def __init__(self, application: Any, listener: socket.socket) -> None:
        super().__init__(
            application,
            endpoints=["adopted"],
            ready_callable=lambda: self._adopt(listener),
            verbosity=0,
            websocket_max_message_size=LARGEST_FRAME,
            websocket_max_frame_size=LARGEST_FRAME,
            websocket_handshake_timeout=20,
        )
        self.endpoints: list[str] = []  # Daphne requires an endpoint, but can adopt only IPv4

    def _adopt(self, listener: socket.socket) -> None:
        build_channel = self.http_factory.buildProtocol

        def build_bounded_channel(address: Any) -> Any:
            channel = build_channel(address)
            channel.requestFactory = BoundedRequest
            return channel

        self.http_factory.buildProtocol = build_bounded_channel
        self.ws_factory.protocol = BoundedSocket
        # Autobahn rounds its default of 1 s down to the clock's second, which may leave no time.
        self.ws_factory.closeHandshakeTimeout = _SECONDS_TO_HEAR_A_REFUSAL
        self.port = reactor.adoptStreamPort(listener.fileno(), listener.family, self.http_factory)
        listener.close()

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if isinstance(protocol, BoundedRequest):
            await protocol.wait_for_reader()
        await super().handle_reply(protocol, message)

    def kill_all_applications(self) -> Deferred[None]:
        """On SIGTERM or Ctrl+C Daphne would cancel requests under way. This lets them finish."""
        return Deferred.fromFuture(asyncio.ensure_future(self._drain()))

    async def _drain(self) -> None:
        self.port.stopListening()
        gate.close()
        running = []
        for protocol, details in list(self.connections.items()):
            if isinstance(protocol, BoundedSocket):
                protocol.close_for_restart()
            if task := details.get("application_instance"):
                running.append(task)
        if running:
            await asyncio.wait(running, timeout=_SECONDS_TO_FINISH)
        for task in running:
            task.cancel()
        await asyncio.sleep(0.05)  # for the last answers to be written


def _unread_bytes(transport: Any) -> int:
    """Twisted has no public measure of its backlog."""
    return len(transport.dataBuffer) - int(transport.offset) + int(transport._tempDataLen)
