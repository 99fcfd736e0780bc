"""Makes a form that is sent twice, as by a double click, take effect once.

A browser drops the answer to the first click, with any login cookie in it, and shows the second.
So for 30 s a repeat waits for the first request, and gets the same redirect and cookies. Each
rendering of a form has its own CSRF token, so filling it in again is never taken for a repeat.

The answer holds a live session cookie, so it is cached encrypted, under a key that only the same
request can derive.
"""

import pickle
import time
from base64 import urlsafe_b64encode
from collections.abc import Callable

from cryptography.fernet import Fernet
from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from admission.gate import aside

_SECONDS_KEPT = 30  # also the longest that a repeat waits
_POLL_SECONDS = 0.05
_UNDER_WAY = "under way"


def deduplicate_forms(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware. It goes outside those that set the session's and the CSRF cookies."""

    def middleware(request: HttpRequest) -> HttpResponse:
        csrf_cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        has_forms = request.path.startswith(("/accounts/", "/admin/"))
        if not (csrf_cookie and has_forms and "csrfmiddlewaretoken" in request.POST):
            return get_response(request)
        form = _SentForm(request, csrf_cookie)
        if not cache.add(form.key, _UNDER_WAY, _SECONDS_KEPT):
            return form.first_answer() or get_response(request)
        response = get_response(request)
        if response.status_code != 302:  # the form was refused, so there is nothing to do twice
            cache.delete(form.key)
            return response
        form.keep_answer(response)
        if rotated := response.cookies.get(settings.CSRF_COOKIE_NAME):  # a repeat may carry it
            _SentForm(request, rotated.value).keep_answer(response)
        return response

    return middleware


class _SentForm:
    def __init__(self, request: HttpRequest, csrf_cookie: str) -> None:
        """The key includes the CSRF cookie, so that no other browser can get the answer."""
        sent = repr((csrf_cookie, request.get_full_path(), sorted(request.POST.lists())))
        digest = salted_hmac(__name__, sent, algorithm="sha512").digest()
        self.key = f"form:{digest[:32].hex()}"
        self._cipher = Fernet(urlsafe_b64encode(digest[32:]))

    def keep_answer(self, response: HttpResponse) -> None:
        cache.set(self.key, self._cipher.encrypt(pickle.dumps(response)), _SECONDS_KEPT)

    def first_answer(self) -> HttpResponse | None:
        deadline = time.monotonic() + _SECONDS_KEPT
        with aside():
            while (kept := cache.get(self.key)) == _UNDER_WAY and time.monotonic() < deadline:
                time.sleep(_POLL_SECONDS)
        return pickle.loads(self._cipher.decrypt(kept)) if isinstance(kept, bytes) else None
