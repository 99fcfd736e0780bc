"""The answer to a request whose body is too large to read."""

from functools import lru_cache

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import translation

from games.common.errors import TooLargeError, refusal_for
from games.common.reasons import Reason
from klondike_site.context import disguise
from siteconfig.current import Site, last_known


def too_large(request: HttpRequest) -> HttpResponse:
    """It makes no query, so the event loop may call it."""
    language = translation.get_language_from_request(request)
    with translation.override(language):
        status, code, message, _ = refusal_for(TooLargeError(Reason.LARGE_REQUEST))
        if request.path.startswith("/api/"):
            return JsonResponse({"code": code, "message": message}, status=status)
        in_sheet = bool(disguise(request)["in_sheet"])
        return HttpResponse(_page(last_known(), language, in_sheet), status=status)


@lru_cache(100)
def _page(site: Site, language: str, in_sheet: bool) -> str:
    context = {"this_site": site, "language": language, "in_sheet": in_sheet}
    return render_to_string("too_large.html", context)
