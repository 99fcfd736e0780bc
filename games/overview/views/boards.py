from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape
from django.utils.translation import gettext

from games.clubs.queries import memberships_of
from games.common.pages import page, viewer_of
from games.common.reading import read_query
from games.daily.queries import day_named
from games.models.daily import today
from games.overview.queries import group_for
from games.rankings.queries.leaderboards import PAGE_SIZE, hides_programs, page_of, row_of
from games.rankings.schemas import BoardQuery, RatingsQuery
from games.rankings.tab import Tab, all_tabs
from siteconfig.current import site

_BOARD_CHOICES = ("draw", "scoring", "period", "via_api", "provisional", "idle")


@page
def board(request: HttpRequest, slug: str, day: str = "today") -> HttpResponse:
    tab, viewer = all_tabs()[slug], viewer_of(request)
    asked, when = query_of(request, tab), day_named(day)
    group = group_for(viewer, asked.club, asked.following)
    shown = tab.filtered(asked, when).within(group)
    has_ratings = isinstance(asked, RatingsQuery)
    own = row_of(tab.board(asked, when), viewer) if viewer and has_ratings else None
    context = {
        "tabs": tuple((key, f"{key}_board", str(each.title)) for key, each in all_tabs().items()),
        "tab": slug,
        "day": when,
        "asked": asked,
        "draw": getattr(asked, "draw", None),
        "now": timezone.now(),
        # The socket sends the whole board's rows, so a group's is not live.
        "is_live": when == today() and group is None,
        "page_size": PAGE_SIZE,
        "board": page_of(shown, asked.page, viewer),
        "has_ratings": has_ratings,
        "own": own and own.standing,
        "memberships": memberships_of(viewer) if viewer and not viewer.is_guest else [],
        "hides_programs": hides_programs(shown),
        "embed": _iframe(request, slug, when) if group is None else None,
    }
    return render(request, tab.template, context)


def query_of(request: HttpRequest, tab: Tab) -> BoardQuery:
    """Unlike the API, a page by default hides programs, and provisional and idle players."""
    defaults = dict.fromkeys(("via_api", "provisional", "idle"), "false")
    return read_query(defaults | request.GET.dict(), tab.query)


def choices_in(request: HttpRequest) -> dict[str, Any]:
    """The query parameters that choose the board, for links to and from an embed."""
    return {name: request.GET[name] for name in _BOARD_CHOICES if request.GET.get(name)}


def _iframe(request: HttpRequest, slug: str, day: date) -> str:
    """The embed code to copy. For today it names no day, so that it always shows today."""
    query = choices_in(request)
    query |= {"day": str(day)} if day != today() else {}
    source = escape(request.build_absolute_uri(reverse("embed", args=[slug], query=query)))
    title = escape(gettext("%(site)s leaderboard") % {"site": site().name})
    size = 'width="360" height="560" style="border: 0; max-width: 100%"'
    return f'<iframe src="{source}" title="{title}" {size}></iframe>'
