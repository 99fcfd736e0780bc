"""The offline page and the service worker that caches it, which are the same for everyone, and the
route that tells their scripts who is playing."""

import json
from functools import lru_cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.common.pages import page, viewer_of
from games.play.services.guests import cleared_guest_in, former_guests_of
from siteconfig.current import Site, site


class _Rendered(NamedTuple):
    page: str
    worker: str


@require_safe
@cache_control(no_cache=True)
def table(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_rendered().page)


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_rendered().worker, content_type="text/javascript; charset=utf-8")


@page
def player(request: HttpRequest) -> HttpResponse:
    """It also sets the CSRF cookie, which a table that came from the worker's cache cannot."""
    # The page may be logging in meanwhile. Django would answer the old, flushed session by deleting
    # the cookie, which by then holds the new one.
    request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
    if viewer := viewer_of(request):
        former = former_guests_of(viewer)
    else:
        former = [cleared] if (cleared := cleared_guest_in(request.session)) else []
    account = viewer.pk if viewer and not viewer.is_guest else None
    guest = viewer.pk if viewer and viewer.is_guest else None
    return JsonResponse({"account": account, "guest": guest, "former_guests": former})


def _rendered() -> _Rendered:
    """Cached, since a browser asks for the worker again after each page that it opens."""
    render = _render.__wrapped__ if settings.DEBUG else _render
    return render(get_language(), site())


@lru_cache(2 * len(settings.LANGUAGES))
def _render(language: str, this_site: Site) -> _Rendered:
    """Without the request, so that nothing personal can get into the page."""
    deals = json.loads((files("games.offline") / "deals.json").read_bytes())
    context = {"this_site": this_site, "section": "play", "supply": deals}
    html = render_to_string("offline/game.html", context)
    # A browser installs the worker afresh when its bytes change. The page names every file by its
    # hash, so the page's own hash changes with any of them, and with the language or site name.
    version = sha256(html.encode()).hexdigest()[:16]
    source = Path(str(finders.find("js/offline/worker.js"))).read_text(encoding="utf-8")
    return _Rendered(html, source.replace("{{ version }}", version))
