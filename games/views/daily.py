from datetime import date
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts.models import Player
from games.boards.daily import DailyBoard
from games.engine import Status
from games.messages.boards import DailyBoardQuery
from games.messages.reading import read_query
from games.models import Daily, Game, Leaderboard, Source
from games.models.daily import start_of
from games.models.standing import merit_of
from games.selectors import leaderboards
from games.selectors.access import games_under_way
from games.selectors.dailies import daily_games, day_named
from games.selectors.states import first_undamaged
from games.selectors.streaks import ONE_DAY, days_won, streak_on
from games.services.play import end_overdue
from games.views.calendars import Month, month_of
from games.views.pages import page, viewer_of

_ROWS_SHOWN = 10


class Bar(NamedTuple):
    least: int
    players: int
    height: int  # of 100
    is_mine: bool


@page
def daily(request: HttpRequest, day: str = "today") -> HttpResponse:
    when, viewer = day_named(day), viewer_of(request)
    asked = read_query(request.GET, DailyBoardQuery)
    games = daily_games(viewer, asked.draw) if viewer else Game.objects.none()
    end_overdue(games)
    that_day = list(games.filter(daily__day=when))
    attempt = _attempt_among(that_day)
    # A login may have brought a second open game. The ranked one comes first, then the newest.
    by_urgency = sorted(that_day, key=attrgetter("ranked", "pk"), reverse=True)
    open_game = first_undamaged(game for game in by_urgency if not game.is_over)
    board = DailyBoard.of(when, asked.draw).including_programs(bool(attempt and attempt.via_api))
    others = [game for game in by_urgency if game.is_over and game != attempt]
    running = games_under_way(viewer).filter(daily__isnull=False) if viewer else games
    context = {
        "day": when,
        "draw": asked.draw,
        "is_today": when == timezone.localdate(),
        "now": timezone.now(),
        "next_deal_at": start_of(timezone.localdate() + ONE_DAY),
        "deal": Daily.objects.filter(day=when, draw=asked.draw).first(),
        "has_played": bool(that_day),
        "open_game": open_game and open_game.game,
        "elsewhere": running.exclude(daily__day=when, draw=asked.draw),
        "other_results": others[:_ROWS_SHOWN],
        "attempt": attempt,
        "board": leaderboards.page_of(board, 1, viewer, _ROWS_SHOWN),
        "programs_left_off": leaderboards.left_off(board),
        "month": _calendar(when, games),
    }
    if viewer and attempt and attempt.is_over:
        context |= _result(viewer, attempt, board, when)
    return render(request, "daily.html", context)


def _attempt_among(games: list[Game]) -> Game | None:
    """The ranked attempt or else one made as a guest, which logging in has unranked."""
    attempts = [game for game in games if game.source == Source.DAILY]
    return max(attempts, key=attrgetter("ranked"), default=None)


def _calendar(day: date, games: QuerySet[Game]) -> Month:
    played = games.order_by().values_list("daily__day", flat=True).distinct()
    wins = played.filter(status=Status.WON, voided=False)
    return month_of(day, set(wins.filter(ranked=True)), set(played), practised=set(wins))


def _result(viewer: Player, attempt: Game, board: Leaderboard, day: date) -> dict[str, Any]:
    """A guest is not on the board, but is shown the place that signing up would give."""
    counts, mine = leaderboards.histogram(board), leaderboards.bucket_of(attempt.score)
    if viewer.is_guest or attempt.voided or not attempt.ranked:
        counts[mine] += 1
    merit, rivals = merit_of(attempt), sum(counts) - 1
    return {
        "rank": leaderboards.rank_of(board, merit),
        "entrants": rivals + 1,
        "percentile": 100 * leaderboards.behind(board, merit) // rivals if rivals else None,
        "streak": streak_on(days_won(viewer.pk), day, timezone.localdate()),
        "bars": [
            Bar(i * leaderboards.BUCKET_WIDTH, count, -(-100 * count // max(counts)), i == mine)
            for i, count in enumerate(counts)
        ],
    }
