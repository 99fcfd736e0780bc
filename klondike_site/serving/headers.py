"""Trims the two headers that Python may take quadratic time to parse: 0.2 s for 16 KB, and for a
socket or a cookie on the event loop."""

from typing import Any

_LONGEST_CONTENT_TYPE = 200  # a multipart boundary has 70 characters at most


def with_trimmed_headers(application: Any) -> Any:
    async def trimmed(scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers, room = [], _LONGEST_CONTENT_TYPE
        for name, value in scope.get("headers", ()):
            if name == b"cookie":
                headers.append((name, without_escaped_cookies(value)))
            elif name == b"content-type":  # Django joins several into one
                headers.append((name, value[:room]))
                room = max(0, room - len(value))
            else:
                headers.append((name, value))
        await application({**scope, "headers": headers}, receive, send)

    return trimmed


def without_escaped_cookies(header: bytes) -> bytes:
    """None of ours has a backslash, though another site on the same host may set one that does."""
    if b"\\" not in header:
        return header
    return b";".join(cookie for cookie in header.split(b";") if b"\\" not in cookie)
