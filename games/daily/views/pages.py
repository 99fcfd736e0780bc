from datetime import date
from operator import attrgetter

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from games.common.pages import page, viewer_of
from games.common.reading import read_query
from games.daily.board import DailyBoard
from games.daily.mode import page_for
from games.daily.queries import (
    ONE_DAY,
    DailyGameSummary,
    daily_game_summaries,
    day_named,
    stored_daily,
    streak_steps,
)
from games.daily.views.calendars import Month, month_of
from games.daily.views.results import comparison, result_among, streak_on
from games.engine import Status
from games.models import Game, Kind, Source
from games.models.daily import start_of, today
from games.play.queries.games import games_under_way
from games.play.queries.states import first_undamaged
from games.play.services.endings import end_overdue
from games.play.views import empty_table_page
from games.rankings.queries import leaderboards
from games.rankings.schemas import DailyBoardQuery

_ROWS_SHOWN = 10


@page
def daily(request: HttpRequest, day: str = "today") -> HttpResponse:
    when, viewer = day_named(day), viewer_of(request)
    asked = read_query(request.GET, DailyBoardQuery)
    summaries = daily_game_summaries(viewer, when) if viewer else []
    now = timezone.now()
    if viewer and any(each.is_overdue for each in summaries):
        end_overdue(viewer.games.filter(daily__isnull=False))
        summaries = daily_game_summaries(viewer, when)
    # Most visitors have no game on this deal, and so need no more queries for it.
    here = [each.pk for each in summaries if (each.day, each.draw) == (when, asked.draw)]
    games = list(Game.objects.filter(pk__in=here).order_by("pk")) if here else []
    elsewhere = [each.pk for each in summaries if each.is_open and each.pk not in here]
    attempt = _attempt_among(games)
    # Merging a guest can leave two open games. The ranked one comes first, then the newest.
    ranked_first = sorted(games, key=attrgetter("ranked", "pk"), reverse=True)
    open_game = first_undamaged(game for game in ranked_first if not game.is_over)
    board = DailyBoard.of(when, asked.draw).including_programs(bool(attempt and attempt.via_api))
    result = result_among(games, attempt)
    others = [g for g in ranked_first if g.is_over and not (result and g == result.game)]
    deal = stored_daily(when, asked.draw)
    context = {
        "day": when,
        "draw": asked.draw,
        "is_today": when == today(),
        "own_day": timezone.localdate(now),
        "now": now,
        "minute": now.replace(second=0, microsecond=0),
        "next_deal_at": start_of(today() + ONE_DAY),
        "difficulty": deal and deal.difficulty,
        "has_played": bool(games),
        "open_game": open_game and open_game.game,
        "elsewhere": (
            games_under_way(viewer).filter(pk__in=elsewhere) if viewer and elsewhere else None
        ),
        "other_results": others[:_ROWS_SHOWN],
        "attempt": attempt,
        "board": leaderboards.page_of(board, 1, viewer, _ROWS_SHOWN),
        "hides_programs": leaderboards.hides_programs(board),
        "month": _calendar(when, summaries),
        "result": result,
        "streak": streak_on(when, streak_steps(viewer.pk) if viewer else []),
    }
    if viewer and attempt and attempt.is_over:
        context |= comparison(viewer, attempt, board)
    return render(request, "daily/home.html", context)


def _attempt_among(games: list[Game]) -> Game | None:
    """The ranked attempt, or else one that was unranked when its guest logged in."""
    attempts = [game for game in games if game.source == Source.DAILY]
    return max(attempts, key=attrgetter("ranked"), default=None)


def _calendar(day: date, games: list[DailyGameSummary]) -> Month:
    """Of both draws, as the month's medal is."""
    marks = {game.day: "played" for game in games}
    marks |= {game.day: "won" for game in games if game.status == Status.WON and not game.voided}
    return month_of(day, marks)


@page
def daily_table(request: HttpRequest, day: str) -> HttpResponse:
    when, draw = day_named(day), read_query(request.GET, DailyBoardQuery).draw
    viewer = viewer_of(request)
    summaries = daily_game_summaries(viewer, when) if viewer else []
    played = [each for each in summaries if (each.day, each.draw) == (when, draw)]
    for attempt in played:
        if attempt.is_open and attempt.ranked and not attempt.is_overdue:
            return redirect("game", Game.objects.get(pk=attempt.pk).public_id)
    is_practice = bool(played) or when != today()
    start: dict[str, object] = {"day": when, "draw": draw, "is_practice": is_practice}
    return empty_table_page(request, Kind.DAILY, page_for(when, draw), start)
