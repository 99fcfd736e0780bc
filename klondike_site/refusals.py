"""Answers to requests that the server will not serve: it is too busy, the caller has overspent, or
the body is too large.

They make no query, so the event loop may call them, and they must be very cheap to make.
"""

import random
from functools import lru_cache

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from admission.gate import BusyError
from games.common.errors import TooLargeError, TooManyError, refusal_for
from games.common.reasons import Reason
from klondike_site.context import disguise
from siteconfig.current import last_known


def busy(request: HttpRequest, error: BusyError | TooManyError) -> HttpResponse:
    with translation.override(translation.get_language_from_request(request)):
        status, code, message, _ = refusal_for(error)
        if request.path.startswith("/api/") or "text/html" not in request.headers.get("Accept", ""):
            response: HttpResponse = JsonResponse({"code": code, "message": message}, status=status)
            response["Access-Control-Allow-Origin"] = "*"
        else:
            wait = _seconds_to_refresh(request, error)
            came_from = request.headers.get("Referer", "")
            after_form = "/accounts/" in came_from and "/accounts/" not in request.path
            cause = message if isinstance(error, TooManyError) else ""
            page = _page(request, "busy.html", wait=wait, after_form=after_form, cause=cause)
            response = HttpResponse(page, status=status)
            if wait:
                response["Refresh"] = wait
    response["Retry-After"] = error.retry_after
    response["Content-Length"] = len(response.content)
    add_never_cache_headers(response)
    return response


def _seconds_to_refresh(request: HttpRequest, error: BusyError | TooManyError) -> int:
    if request.method == "POST":
        return 0  # a refresh would throw the form away
    if isinstance(error, TooManyError):
        return error.retry_after  # which its message states
    return random.randint(error.retry_after, 3 * error.retry_after)  # to spread a crowd out


class BusyMiddleware(MiddlewareMixin):
    """For a view that meets a full queue of its own, such as that for hashing passwords."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return busy(request, error) if isinstance(error, BusyError) else None


def too_large(request: HttpRequest) -> HttpResponse:
    with translation.override(translation.get_language_from_request(request)):
        status, code, message, _ = refusal_for(TooLargeError(Reason.LARGE_REQUEST))
        if request.path.startswith("/api/"):
            return JsonResponse({"code": code, "message": message}, status=status)
        return HttpResponse(_page(request, "too_large.html"), status=status)


def _page(request: HttpRequest, template: str, **context: object) -> str:
    context |= {"language": translation.get_language(), "in_sheet": disguise(request)["in_sheet"]}
    return _render(template, this_site=last_known(), **context)


@lru_cache(1000)
def _render(template: str, **context: object) -> str:
    return render_to_string(template, context)
