"""What the service worker keeps for offline puzzles: one page, and every position. Both are the
same for everyone. The browser's side starts at static/js/puzzles/source.js."""

import gzip
from hashlib import sha256
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from games.common.encoding import to_json
from games.common.paging import paced
from games.common.sharing import SharedAnswers
from games.puzzles.rules.catalogue import catalogue
from games.puzzles.schemas import offline_puzzle_view
from games.puzzles.views.playing import puzzle_context
from siteconfig.current import site

_YEAR = 365 * 86_400


class _Positions(NamedTuple):
    plain: bytes
    gzipped: bytes  # or the middleware would compress it for each request
    version: str


_shared: SharedAnswers[_Positions] = SharedAnswers(1)


@require_safe
@cache_control(no_cache=True)
def table(request: HttpRequest) -> HttpResponse:
    """Rendered without the request, so that nothing personal can get into the page."""
    context = {
        **puzzle_context(gettext("Puzzles")),
        "this_site": site(),
        "section": "improve",
        "positions": reverse("puzzle-positions", query={"v": _positions().version}),
    }
    return HttpResponse(render_to_string("puzzles/offline.html", context))


@require_safe
@cache_control(private=True, max_age=_YEAR, immutable=True)  # the page asks for it by its hash
@vary_on_headers("Accept-Encoding")
def positions(request: HttpRequest) -> HttpResponse:
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(_positions().plain, "application/json")
    headers = {"Content-Encoding": "gzip"}
    return HttpResponse(_positions().gzipped, "application/json", headers=headers)


def _positions() -> _Positions:
    return _shared.get(None, _build_positions)


def _build_positions() -> _Positions:
    plain = to_json([offline_puzzle_view(puzzle) for puzzle in paced(catalogue().values())])
    return _Positions(plain, gzip.compress(plain), sha256(plain).hexdigest()[:12])
