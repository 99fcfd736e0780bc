"""Daphne's HTTP request, with these guards. protocols.py says why, and where their tests are.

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
"""

import asyncio
from functools import cached_property
from io import BytesIO
from time import monotonic
from typing import IO, Any

from daphne.http_protocol import WebRequest
from daphne.server import reactor
from django.conf import settings
from django.http import HttpRequest, parse_cookie

from klondike_site.refusals import too_large
from klondike_site.serving.connections import CLOSE_GRACE_SECONDS, MOST_UNREAD_BYTES
from klondike_site.serving.headers import without_escaped_cookies
from siteconfig.uploads import largest_body

# A stream stays within the limit with room for a 64 KB chunk to be added and another to wait,
# though Twisted keeps the sent part of its buffer, which may be as large again.
_HOLD_BACK_BYTES = MOST_UNREAD_BYTES // 4
_SECONDS_TO_READ = 120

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

    def handle_reply(self, message: dict[str, Any]) -> None:
        is_whole = not (self.startedWriting or message.get("more_body"))
        if self.channel and message["type"] == "http.response.body" and is_whole:
            self.channel.keep(self, message.get("body", b""))
        super().handle_reply(message)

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
        reactor.callLater(CLOSE_GRACE_SECONDS, self.channel.transport.abortConnection)


async def _feed(body: IO[bytes], queue: asyncio.Queue[dict[str, Any]]) -> None:
    """A piece in each round of the event loop, in which the application takes it."""
    with body:
        while piece := body.read(64 * 1024):
            queue.put_nowait({"type": "http.request", "body": piece, "more_body": True})
            await asyncio.sleep(0)
    queue.put_nowait({"type": "http.request"})
