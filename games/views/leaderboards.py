from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape
from django.utils.translation import gettext

from games.boards.base import Leaderboard
from games.boards.daily import DailyBoard
from games.boards.ratings import RATINGS, LadderBoard, RatingsBoard
from games.boards.scores import ScoresBoard
from games.boards.streaks import STREAKS
from games.messages.boards import RatingsQuery, ScoresQuery
from games.messages.reading import read_query
from games.selectors.clubs import memberships_of
from games.selectors.dailies import day_named
from games.selectors.friends import group_for
from games.selectors.leaderboards import PAGE_SIZE, left_off, page_of, row_of
from games.services.standings import lapse_streaks
from games.views.pages import page, viewer_of
from siteconfig.current import site

_BOARD_CHOICES = ("draw", "scoring", "period", "via_api", "provisional", "idle")


@page
def daily(request: HttpRequest, day: str = "today") -> HttpResponse:
    asked, when = asked_of(request), day_named(day)
    # The socket sends the whole board's rows, so a group's is not live.
    is_live = when == timezone.localdate() and not (asked.club or asked.following)
    return _show(request, "daily", asked, when, is_live=is_live)


@page
def scores(request: HttpRequest) -> HttpResponse:
    return _show(request, "scores", asked_of(request))


@page
def streaks(request: HttpRequest) -> HttpResponse:
    return _show(request, "streaks", asked_of(request))


@page
def ratings(request: HttpRequest) -> HttpResponse:
    return _show_ratings(request, "ratings")


@page
def ladder(request: HttpRequest) -> HttpResponse:
    return _show_ratings(request, "ladder")


def asked_of(request: HttpRequest) -> ScoresQuery:
    return read_query(_with_page_defaults(request), ScoresQuery)


def choices_in(request: HttpRequest) -> dict[str, Any]:
    """The part of the query that chooses the board, and so goes with it to or from another site."""
    return {name: request.GET[name] for name in _BOARD_CHOICES if request.GET.get(name)}


def board_of(request: HttpRequest, tab: str, asked: ScoresQuery, day: date | None) -> Leaderboard:
    """The whole board that a tab shows."""
    today = timezone.localdate()
    board: Leaderboard
    if tab == "daily":
        board = DailyBoard.of(day or today, asked.draw)
    elif tab == "scores":
        board = ScoresBoard.of(asked.draw, asked.scoring, asked.period, today)
    elif tab == "streaks":
        lapse_streaks()
        board = STREAKS
    else:
        wanted = read_query(_with_page_defaults(request), RatingsQuery)
        board = _ratings(tab, asked).including(provisional=wanted.provisional, idle=wanted.idle)
    return board.including_programs(asked.via_api)


def _ratings(tab: str, asked: ScoresQuery) -> RatingsBoard:
    return LadderBoard.of(asked.draw) if tab == "ladder" else RATINGS


def _with_page_defaults(request: HttpRequest) -> dict[str, Any]:
    """Unlike the API, a page leaves off programs, and provisional and idle players."""
    return dict.fromkeys(("via_api", "provisional", "idle"), "false") | request.GET.dict()


def _show_ratings(request: HttpRequest, tab: str) -> HttpResponse:
    asked, viewer = asked_of(request), viewer_of(request)
    wanted = read_query(_with_page_defaults(request), RatingsQuery)
    own = row_of(_ratings(tab, asked), viewer) if viewer else None
    return _show(request, tab, asked, wanted=wanted, own=own and own.standing)


def _show(
    request: HttpRequest, tab: str, asked: ScoresQuery, day: date | None = None, **more: Any
) -> HttpResponse:
    viewer = viewer_of(request)
    group = group_for(viewer, asked.club, asked.following)
    board = board_of(request, tab, asked, day).within(group)
    context = {
        "tab": tab,
        "day": day,
        "asked": asked,
        "draw": asked.draw,
        "now": timezone.now(),
        "page_size": PAGE_SIZE,
        "board": page_of(board, asked.page, viewer),
        "memberships": memberships_of(viewer) if viewer and not viewer.is_guest else [],
        "programs_left_off": left_off(board),
        "embed": None if asked.club or asked.following else _iframe(request, tab, day),
    }
    return render(request, "leaderboards.html", context | more)


def _iframe(request: HttpRequest, tab: str, day: date | None) -> str:
    """As text, for the page to show. Today's daily moves on with the days."""
    query = choices_in(request)
    query |= {"day": str(day)} if day and day != timezone.localdate() else {}
    source = escape(request.build_absolute_uri(reverse("embed", args=[tab], query=query)))
    title = escape(gettext("%(site)s leaderboard") % {"site": site().name})
    size = 'width="360" height="560" style="border: 0; max-width: 100%"'
    return f'<iframe src="{source}" title="{title}" {size}></iframe>'
