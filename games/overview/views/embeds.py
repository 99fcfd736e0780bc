"""A leaderboard for another site's iframe. Since it may be framed, it is the same for everyone,
and has no controls but links."""

from typing import Annotated, Literal

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe
from msgspec import Meta, Struct

from games.common.errors import EXPECTED, NotFoundError, refusal_for
from games.common.reading import read_query
from games.daily.queries import day_named
from games.engine import MalformedError
from games.overview.reasons import OverviewReason
from games.overview.views.boards import choices_in, query_of
from games.rankings.queries.leaderboards import page_of
from games.rankings.tab import all_tabs
from siteconfig.current import site

_SECONDS_FRESH = 30


class EmbedQuery(Struct):
    day: str = "today"
    rows: Annotated[int, Meta(ge=1, le=50)] = 10
    theme: Literal["light", "dark", "auto"] = "light"


@require_safe
@xframe_options_exempt
@csp_replace({"frame-ancestors": None})  # type: ignore[arg-type]
def board(request: HttpRequest, slug: str) -> HttpResponse:
    """Rendered without the request, so that it reads no session and sets no cookie."""
    base = {"this_site": site()}
    try:
        response = HttpResponse(
            render_to_string("overview/embed.html", _context(request, slug) | base)
        )
    except EXPECTED as error:
        status, _, message, _ = refusal_for(error)
        page = render_to_string("overview/embed.html", {"message": message} | base)
        return HttpResponse(page, status=status)
    readers = "private" if site().is_private else "public"
    patch_cache_control(response, max_age=_SECONDS_FRESH, **{readers: True})
    return response


def _context(request: HttpRequest, slug: str) -> dict[str, object]:
    try:
        options = read_query(request.GET, EmbedQuery)
    except MalformedError as error:
        raise MalformedError(OverviewReason.BAD_EMBED) from error
    tab = all_tabs().get(slug)
    if tab is None or (asked := query_of(request, tab)).club or asked.following:
        raise NotFoundError(OverviewReason.NO_SUCH_EMBED)
    day = day_named(options.day if tab.is_daily else "today")
    return {
        "title": tab.embed_title or tab.title,
        "day": day if tab.is_daily else None,
        "asked": asked,
        "theme": options.theme,
        "board": page_of(tab.filtered(asked, day), 1, None, options.rows),
        "whole_board": reverse(
            f"{slug}_board", args=[day] if tab.is_daily else [], query=choices_in(request)
        ),
    }
