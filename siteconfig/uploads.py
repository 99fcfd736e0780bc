"""Lets an operator send a logo that is larger than any other request may be.

The server checks a body's size before reading it, on the event loop, where it cannot ask the
database who is sending. So the settings page sets a signed cookie that raises the limit.
"""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

MOST_MEGABYTES = 30  # of a file
_LARGEST_FORM = 32 * 1024 * 1024  # also in deploy/nginx.conf
_COOKIE, _LIFE = "klondike_upload", timedelta(days=1)


def permit_upload(response: HttpResponseBase, path: str) -> None:
    response.set_signed_cookie(
        _COOKIE,
        path,
        max_age=_LIFE,
        path=path,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def largest_body(request: HttpRequest) -> int:
    is_permitted = request.get_signed_cookie(_COOKIE, None, max_age=_LIFE) == request.path
    return _LARGEST_FORM if is_permitted else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
