from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from games.boards.daily import DailyBoard
from games.boards.ratings import RATINGS, LadderBoard, RatingsBoard
from games.boards.scores import ScoresBoard
from games.boards.streaks import STREAKS
from games.messages.boards import RatingsQuery, ScoresQuery
from games.messages.reading import read_query
from games.models import Leaderboard
from games.selectors.clubs import memberships_of
from games.selectors.dailies import day_named
from games.selectors.friends import group_for
from games.selectors.leaderboards import PAGE_SIZE, left_off, page_of, row_of
from games.services.standings import lapse_streaks
from games.views.pages import page, viewer_of


@page
def daily(request: HttpRequest, day: str = "today") -> HttpResponse:
    asked, when = _asked(request), day_named(day)
    board = DailyBoard.of(when, asked.draw)
    # The socket sends the whole board's rows, so a group's is not live.
    is_live = when == timezone.localdate() and not (asked.club or asked.following)
    return _show(request, "daily", board, asked, day=when, is_live=is_live)


@page
def scores(request: HttpRequest) -> HttpResponse:
    asked = _asked(request)
    board = ScoresBoard.of(asked.draw, asked.scoring, asked.period, timezone.localdate())
    return _show(request, "scores", board, asked)


@page
def streaks(request: HttpRequest) -> HttpResponse:
    lapse_streaks()
    return _show(request, "streaks", STREAKS, _asked(request))


@page
def ratings(request: HttpRequest) -> HttpResponse:
    return _show_ratings(request, "ratings", RATINGS)


@page
def ladder(request: HttpRequest) -> HttpResponse:
    return _show_ratings(request, "ladder", LadderBoard.of(_asked(request).draw))


def _show_ratings(request: HttpRequest, tab: str, board: RatingsBoard) -> HttpResponse:
    """Unlike the API, a page leaves provisional and idle players off unless asked."""
    query = {"provisional": "false", "idle": "false", **request.GET.dict()}
    wanted, viewer = read_query(query, RatingsQuery), viewer_of(request)
    shown = board.including(provisional=wanted.provisional, idle=wanted.idle)
    own = row_of(board, viewer) if viewer else None
    return _show(request, tab, shown, _asked(request), wanted=wanted, own=own and own.standing)


def _asked(request: HttpRequest) -> ScoresQuery:
    """Unlike the API, a page leaves programs off unless asked."""
    return read_query({"via_api": "false", **request.GET.dict()}, ScoresQuery)


def _show(
    request: HttpRequest, tab: str, board: Leaderboard, asked: ScoresQuery, **more: Any
) -> HttpResponse:
    viewer = viewer_of(request)
    group = group_for(viewer, asked.club, asked.following)
    board = board.including_programs(asked.via_api).within(group)
    context = {
        "tab": tab,
        "asked": asked,
        "draw": asked.draw,
        "now": timezone.now(),
        "page_size": PAGE_SIZE,
        "board": page_of(board, asked.page, viewer),
        "memberships": memberships_of(viewer) if viewer and not viewer.is_guest else [],
        "programs_left_off": left_off(board),
    }
    return render(request, "leaderboards.html", context | more)
