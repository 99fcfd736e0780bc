"""Serves from memory the files that views generate, and that are the same for everyone in a
language. Like static files they then skip the gate and the middleware, which cost five times more
than the rest of such a request. Every first visit asks for them all."""

import re
from typing import Any

from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.utils.translation import get_language_from_request

from siteconfig import current

_PATHS = re.compile(r"/(manifest\.json|offline/|service-worker\.js|jsi18n/[\w-]+/\w+\.js)")
_MOST_KEPT = 100  # of 60 KB at most


def with_generated_files(application: Any) -> Any:
    kept: dict[object, list[dict[str, Any]]] = {}

    async def serve(scope: Any, receive: Any, send: Any) -> None:
        key, messages = _key_of(scope), []

        async def record(message: dict[str, Any]) -> None:
            messages.append(message)
            await send(message)

        if key is None:
            await application(scope, receive, send)
        elif key in kept and not current.is_stale():
            for message in kept[key]:
                await send(message)
        else:
            await application(scope, receive, record)
            if messages and _is_shareable(messages[0]) and key == _key_of(scope):
                if len(kept) >= _MOST_KEPT:
                    kept.clear()
                kept[key] = messages

    return serve


def _key_of(scope: Any) -> object:
    """All that the answer depends on, or None if it cannot be shared."""
    if settings.DEBUG or scope["method"] != "GET" or not _PATHS.fullmatch(scope["path"]):
        return None
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    if len(headers) < len(scope["headers"]):  # one is repeated, and Django would join its values
        return None
    if "text/html" in headers.get(b"accept", ""):  # a page follows the account's language
        return None
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get(b"cookie", ""))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get(b"accept-language", "")
    return (
        *(scope.get("scheme"), headers.get(b"host"), scope["path"]),
        *(get_language_from_request(request), headers.get(b"accept-encoding")),
        current.last_known(),
    )


def _is_shareable(start: dict[str, Any]) -> bool:
    sets_cookie = any(name.lower() == b"set-cookie" for name, _ in start["headers"])
    return start["status"] == 200 and not sets_cookie
