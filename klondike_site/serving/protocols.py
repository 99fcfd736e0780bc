"""Guards that need the internals of Daphne, Twisted and Autobahn. Only this module and
connections.py may use those.

Daphne buffers without limit whatever a client sends or fails to read, where the application cannot
see it, and has no setting for any of these guards. pyproject.toml caps the three libraries'
versions. Each guard has a test, in tests/site/test_limits.py unless another file is named.

A limit on a request's body, which a signed cookie raises for a logo (siteconfig/uploads.py)
    Twisted would store all of it before Django saw any.
    test_a_large_body_is_refused…, test_a_chunked_body…, tests/site/test_logos.py
A logo is received into a file, and passed on in pieces
    It would be in memory twice over. tests/site/test_logos.py, `python -m benchmarks.logo`
Only Django parses forms
    Twisted would parse them on the event loop, stalling every player. tests/site/test_forms.py
An HTTP response waits while its client has much unread
    Unread responses would pile up in memory. test_requests_sent_ahead_wait…
Pipelined requests take turns
    A thousand connections could each have one parsed in every round of the event loop.
    `python -m benchmarks.abuse --only files_ahead`
A stream that fails hangs up
    Daphne would raise in the loop that reaps connections, and stop it. tests/site/test_downloads.py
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
A graceful stop
    Requests would be cancelled, and sockets dropped with no reason.
    test_sigterm… in tests/scale/test_faults.py
An inherited listening socket
    Workers could not share an IPv6 port.
    test_workers_share_a_port… in tests/scale/test_processes.py
"""

import asyncio
import socket
from functools import cached_property
from io import BytesIO
from time import monotonic
from typing import IO, Any

from daphne.http_protocol import WebRequest
from daphne.server import Server, reactor
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from django.http import HttpRequest, parse_cookie
from twisted.internet.defer import Deferred

from games.common.errors import TooManyError
from games.common.runtime import gate
from games.common.socket_limits import TokenBucket
from klondike_site.refusals import too_large
from klondike_site.serving.connections import Connection
from klondike_site.serving.headers import without_escaped_cookies
from siteconfig.uploads import largest_body

LARGEST_FRAME = 64 * 1024  # in either direction; our own limit on a client's message is far lower
_MOST_UNREAD_BYTES = 512 * 1024
# A stream stays within that with room for a 64 KB chunk to be added and another to wait, though
# Twisted keeps the sent part of its buffer, which may be as large again.
_HOLD_BACK_BYTES = _MOST_UNREAD_BYTES // 4
_CLOSE_GRACE_SECONDS = 5
_SECONDS_TO_READ = 120
_SECONDS_TO_FINISH = 5

_one_pipelined_answer = asyncio.Lock()  # in each round of the event loop


class BoundedRequest(WebRequest):  # type: ignore[misc]
    content: IO[bytes]
    _received = 0
    _refused = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        self._limit_body(size := length or 0)
        is_logo = size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE and not self._refused
        super().gotLength(size if is_logo else 0)  # Twisted receives a large body into a file

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self._received += len(data)
        self._limit_body(self._received)
        if not self._refused:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:  # noqa: N802
        if self._refused:
            self.channel.loseConnection()
        else:
            super().requestReceived(*request_line)
            if self.transport is None:  # Daphne has made a WebSocket of it, and leaves a cycle
                self.channel.requests.remove(self)

    def process(self) -> None:
        """Daphne would queue all of a body at once. A logo's is left to `_feed` instead."""
        if self._received <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            super().process()
            return
        body, self.content = self.content, BytesIO()
        super().process()
        if queue := self.application_queue:
            queue.get_nowait()
            self._feeding = asyncio.ensure_future(_feed(body, queue))

    def handle_exception(self, exception: BaseException) -> None:
        """Daphne would try to send an error page after a stream that failed, and so raise in the
        loop that reaps every connection. Hanging up tells the client that it has only a part."""
        if self._response_started:
            self.transport.abortConnection()
        else:
            super().handle_exception(exception)

    async def wait_for_reader(self) -> None:
        """Holds an answer back while much is unread, and drops a client that never catches up."""
        deadline, pause = monotonic() + _SECONDS_TO_READ, 0.002
        while self.channel and self.transport.unsent_bytes > _HOLD_BACK_BYTES:
            if monotonic() > deadline:
                self.transport.abortConnection()
            await asyncio.sleep(pause)
            pause = min(2 * pause, 0.5)  # a quick reader waits little, and a slow one costs little

    async def wait_if_pipelined(self) -> None:
        """The next request is parsed as soon as this is answered, with no read to wait its turn."""
        if self.channel and any(self.channel._dataBuffer):
            async with _one_pipelined_answer:
                await asyncio.sleep(0)

    @cached_property
    def _head(self) -> HttpRequest:
        """The path and headers that are needed to find the size limit, and to render a 413."""
        request = HttpRequest()
        request.path = request.path_info = self.channel._path.decode("latin-1").partition("?")[0]
        cookies = without_escaped_cookies(self.getHeader(b"Cookie") or b"")
        request.COOKIES = parse_cookie(cookies.decode("latin-1"))
        request.META["HTTP_ACCEPT_LANGUAGE"] = self._header("Accept-Language")
        return request

    @cached_property
    def _largest_body(self) -> int:
        return largest_body(self._head)

    def _header(self, name: str) -> str:
        return (self.getHeader(name.encode()) or b"").decode("latin-1")

    def _limit_body(self, size: int) -> None:
        is_small = size <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if self._refused or is_small or size <= self._largest_body:
            return
        self._refused = True
        answer = too_large(self._head)
        answer["Connection"], answer["Content-Length"] = "close", len(answer.content)
        self.channel.write(b"HTTP/1.1 413 Content Too Large\r\n" + answer.serialize())
        # To hang up at once would reset a client that is still sending, before it reads this.
        reactor.callLater(_CLOSE_GRACE_SECONDS, self.channel.transport.abortConnection)


async def _feed(body: IO[bytes], queue: asyncio.Queue[dict[str, Any]]) -> None:
    """A piece in each round of the event loop, in which the application takes it."""
    with body:
        while piece := body.read(64 * 1024):
            queue.put_nowait({"type": "http.request", "body": piece, "more_body": True})
            await asyncio.sleep(0)
    queue.put_nowait({"type": "http.request"})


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

    def sendData(self, data: bytes, *_: object) -> None:  # noqa: N802
        """Skips another such message, and a queue that only Autobahn's own tests use."""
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
        if self.transport.unsent_bytes > _MOST_UNREAD_BYTES:
            self.transport.abortConnection()
            return False
        return True

    def close_for_restart(self) -> None:
        """Tells the client why, so that it reconnects."""
        if self.state == self.STATE_OPEN:
            self.sendClose(4503, "The server is restarting.")


class BoundedServer(Server):  # type: ignore[misc]
    """Installs our classes, on a socket that worker processes can share."""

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
        self.ws_factory.closeHandshakeTimeout = _CLOSE_GRACE_SECONDS
        self.port = reactor.adoptStreamPort(listener.fileno(), listener.family, self.http_factory)
        self.port.transport = Connection
        listener.close()

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if isinstance(protocol, BoundedRequest):
            await protocol.wait_for_reader()
            await protocol.wait_if_pipelined()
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
