"""A leaderboard for another site's iframe. Since it may be framed, it is the same for everyone,
and has nothing to press but links."""

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext_lazy, pgettext_lazy
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from games.engine import MalformedError
from games.errors import EXPECTED, NotFoundError, refusal_for
from games.messages.boards import EmbedQuery
from games.messages.reading import read_query
from games.reasons import Reason
from games.selectors.dailies import day_named
from games.selectors.leaderboards import page_of
from games.views.leaderboards import asked_of, board_of, choices_in
from siteconfig.current import site

_SECONDS_FRESH = 30
_TITLES = {
    "daily": gettext_lazy("Daily challenge"),
    "ladder": pgettext_lazy("rated solo play", "Ladder"),
    "ratings": gettext_lazy("Races"),
    "scores": gettext_lazy("Scores"),
    "streaks": gettext_lazy("Streaks"),
}


@require_safe
@xframe_options_exempt
@csp_replace({"frame-ancestors": None})  # type: ignore[arg-type]
def board(request: HttpRequest, tab: str) -> HttpResponse:
    """Rendered without the request, so that it reads no session and sets no cookie."""
    frame = {"this_site": site()}
    try:
        response = HttpResponse(render_to_string("embed.html", _context(request, tab) | frame))
    except EXPECTED as error:
        status, _, message, _ = refusal_for(error)
        page = render_to_string("embed.html", {"message": message} | frame)
        return HttpResponse(page, status=status)
    readers = "private" if site().is_private else "public"
    patch_cache_control(response, max_age=_SECONDS_FRESH, **{readers: True})
    return response


def _context(request: HttpRequest, tab: str) -> dict[str, object]:
    asked = asked_of(request)
    try:
        look = read_query(request.GET, EmbedQuery)
    except MalformedError as error:
        raise MalformedError(Reason.BAD_EMBED) from error
    if tab not in _TITLES or asked.club or asked.following:
        raise NotFoundError(Reason.NO_SUCH_EMBED)
    day = day_named(look.day) if tab == "daily" else None
    return {
        "title": _TITLES[tab],
        "tab": tab,
        "day": day,
        "asked": asked,
        "theme": look.theme,
        "board": page_of(board_of(request, tab, asked, day), 1, None, look.rows),
        "whole_board": reverse(
            f"{tab}_board", args=[day] if day else [], query=choices_in(request)
        ),
    }
