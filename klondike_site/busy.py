"""The 503 for a request that the server is too busy to serve. It must be very cheap to make."""

import random
from functools import lru_cache

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from admission import BusyError
from games.common.errors import refusal_for
from klondike_site.context import disguise
from siteconfig.current import Site, last_known


def busy(request: HttpRequest, error: BusyError) -> HttpResponse:
    """It makes no query, so the event loop may call it."""
    language = translation.get_language_from_request(request)
    with translation.override(language):
        status, code, message, _ = refusal_for(error)
        if request.path.startswith("/api/") or "text/html" not in request.headers.get("Accept", ""):
            response: HttpResponse = JsonResponse({"code": code, "message": message}, status=status)
            response["Access-Control-Allow-Origin"] = "*"
        else:
            # A refresh would throw a form away.
            is_form = request.method == "POST"
            wait = 0 if is_form else random.randint(error.retry_after, 3 * error.retry_after)
            came_from = request.headers.get("Referer", "")
            after_form = "/accounts/" in came_from and "/accounts/" not in request.path
            in_sheet = bool(disguise(request)["in_sheet"])
            page = _page(last_known(), language, wait, after_form, in_sheet)
            response = HttpResponse(page, status=status)
            if wait:
                response["Refresh"] = wait
    response["Retry-After"] = error.retry_after
    response["Content-Length"] = len(response.content)
    add_never_cache_headers(response)
    return response


@lru_cache(1000)
def _page(site: Site, language: str, wait: int, after_form: bool, in_sheet: bool) -> str:
    context = {"language": language, "wait": wait, "after_form": after_form, "in_sheet": in_sheet}
    return render_to_string("busy.html", context | {"this_site": site})


class BusyMiddleware(MiddlewareMixin):
    """For a view that meets a full queue of its own, such as that for hashing passwords."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return busy(request, error) if isinstance(error, BusyError) else None
