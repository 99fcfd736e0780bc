"""Makes a form that is sent twice, as by a double click, take effect once.

A browser drops the answer to the first click, with any login cookie in it, and shows the second.
So a repeat waits for the first request, and is given the same redirect and cookies. Each showing
of a form has a CSRF token of its own, so filling it in afresh is never taken for a repeat.
"""

import time
from collections.abc import Callable

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from admission import aside

_SECONDS_KEPT = 30  # also the longest that a repeat waits
_SECONDS_BETWEEN_LOOKS = 0.05
_UNDER_WAY = "under way"


def answer_repeats_alike(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware. It goes outside those that set the session's and the CSRF cookies."""

    def middleware(request: HttpRequest) -> HttpResponse:
        browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        has_forms = request.path.startswith(("/accounts/", "/admin/"))
        if not (browser and has_forms and "csrfmiddlewaretoken" in request.POST):
            return get_response(request)
        key = _key(request, browser)
        if not cache.add(key, _UNDER_WAY, _SECONDS_KEPT):
            return _first_answer(key) or get_response(request)
        response = get_response(request)
        if response.status_code != 302:  # the form was refused, so there is nothing to do twice
            cache.delete(key)
            return response
        cache.set(key, response, _SECONDS_KEPT)
        if rotated := response.cookies.get(settings.CSRF_COOKIE_NAME):  # it may arrive in time
            cache.set(_key(request, rotated.value), response, _SECONDS_KEPT)
        return response

    return middleware


def _key(request: HttpRequest, browser: str) -> str:
    """It takes in the CSRF cookie, so that no other browser can be handed the answer."""
    sent = repr((browser, request.get_full_path(), sorted(request.POST.lists())))
    return "form:" + salted_hmac(__name__, sent, algorithm="sha256").hexdigest()


def _first_answer(key: str) -> HttpResponse | None:
    deadline = time.monotonic() + _SECONDS_KEPT
    with aside():
        while (answer := cache.get(key)) == _UNDER_WAY and time.monotonic() < deadline:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
    return answer if isinstance(answer, HttpResponse) else None
