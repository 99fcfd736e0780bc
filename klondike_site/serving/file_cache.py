"""Answers a browser's plain request for a small static file from memory, before Twisted parses it.

Most of a first visit's requests are for such files, and Twisted, Daphne and ServeStatic take far
longer over each. This keeps what they sent for a file that never changes, and sends it again.
Any other request goes the usual way. tests/site/test_file_cache.py covers it.
"""

import re
from typing import Any

from twisted.web.http import HTTPChannel

MOST_KEPT = 100  # answers, of one 64 KB chunk at most

# Headers that ask for nothing but the file, and announce no body.
_PLAIN_HEADERS = (
    rb"(?i:connection: keep-alive\r\n"
    rb"|(?!accept-encoding|connection|content-|expect|if-|range|transfer-|upgrade)"
    rb"[\w-]+:[ -~]*\r\n)*"
)
_PLAIN_GET = re.compile(
    rb"GET (/static/[\w./-]+) HTTP/1\.1\r\n%b(?i:accept-encoding):([ -~]*)\r\n%b\r\n"
    % (_PLAIN_HEADERS, _PLAIN_HEADERS)
)

_answers: dict[tuple[bytes, ...], bytes] = {}


class CachingChannel(HTTPChannel):
    transport: Any
    _missed: tuple[bytes, ...] | None = None  # the key of the request that is being answered

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        is_idle = not (self.requests or self._buffer or self.transport.unsent_bytes)
        plain = is_idle and _PLAIN_GET.fullmatch(data)
        self._missed = plain.groups() if plain else None
        if self._missed in _answers:
            self.resetTimeout()  # type: ignore[no-untyped-call]
            self.transport.write(_answers[self._missed])
        else:
            super().dataReceived(data)  # type: ignore[no-untyped-call]

    def keep(self, request: Any, body: bytes) -> None:
        """Call it with the whole of an answer, before the request is finished."""
        headers = request.responseHeaders
        is_immutable = b"immutable" in headers.getRawHeaders(b"cache-control", [b""])[0]
        if self._missed and request.code == 200 and is_immutable:
            if len(_answers) >= MOST_KEPT:
                _answers.clear()
            lines = [name + b": " + b", ".join(each) for name, each in headers.getAllRawHeaders()]
            _answers[self._missed] = b"\r\n".join([b"HTTP/1.1 200 OK", *lines, b"", body])
