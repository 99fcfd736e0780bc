from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts.models import Player
from games.boards.daily import DailyBoard
from games.engine import Status
from games.messages.boards import DailyBoardQuery
from games.messages.reading import read_query
from games.models import Daily, Game, Leaderboard
from games.models.daily import start_of
from games.models.standing import merit_of
from games.selectors import leaderboards
from games.selectors.dailies import daily_games, day_named
from games.selectors.streaks import ONE_DAY, days_won, streak_of
from games.services.play import end_overdue
from games.views.calendars import month_of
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
    attempt = next((game for game in that_day if game.ranked), None)
    board = DailyBoard.of(when, asked.draw).including_programs(bool(attempt and attempt.via_api))
    statuses = set(games.order_by().values_list("daily__day", "status").distinct())
    won = {each for each, status in statuses if status == Status.WON}
    context = {
        "day": when,
        "draw": asked.draw,
        "is_today": when == timezone.localdate(),
        "now": timezone.now(),
        "next_deal_at": start_of(timezone.localdate() + ONE_DAY),
        "deal": Daily.objects.filter(day=when, draw=asked.draw).first(),
        "has_played": bool(that_day),
        "open_game": next((game for game in reversed(that_day) if not game.is_over), None),
        "attempt": attempt,
        "board": leaderboards.page_of(board, 1, viewer, _ROWS_SHOWN),
        "programs_left_off": leaderboards.left_off(board),
        "month": month_of(when, won, played={each for each, _ in statuses}),
    }
    if viewer and attempt and attempt.is_over:
        context |= _result(viewer, attempt, board)
    return render(request, "daily.html", context)


def _result(viewer: Player, attempt: Game, board: Leaderboard) -> dict[str, Any]:
    """A guest is not on the board, but is shown the place that signing up would give."""
    counts, mine = leaderboards.histogram(board), leaderboards.bucket_of(attempt.score)
    if viewer.is_guest or attempt.voided:
        counts[mine] += 1
    merit, rivals = merit_of(attempt), sum(counts) - 1
    return {
        "rank": leaderboards.rank_of(board, merit),
        "entrants": rivals + 1,
        "percentile": 100 * leaderboards.behind(board, merit) // rivals if rivals else None,
        "streak": streak_of(days_won(viewer.pk), timezone.localdate()).current,
        "bars": [
            Bar(i * leaderboards.BUCKET_WIDTH, count, -(-100 * count // max(counts)), i == mine)
            for i, count in enumerate(counts)
        ],
    }
