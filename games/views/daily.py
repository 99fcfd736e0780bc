from datetime import date
from operator import attrgetter
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts.models import Player
from games.boards.base import Leaderboard
from games.boards.daily import DailyBoard
from games.engine import Status
from games.messages.boards import DailyBoardQuery
from games.messages.reading import read_query
from games.models import Game, Source
from games.models.daily import start_of
from games.models.standing import merit_of
from games.selectors import leaderboards
from games.selectors.access import games_under_way
from games.selectors.dailies import Glance, day_named, glances_at, stored_daily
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
    glances = glances_at(viewer, when) if viewer else []
    now = timezone.now()
    if viewer and any(each.is_overdue for each in glances):
        end_overdue(viewer.games.filter(daily__isnull=False))
        glances = glances_at(viewer, when)
    # Most who come have no game to show, and so need no more queries.
    here = [each.pk for each in glances if (each.day, each.draw) == (when, asked.draw)]
    that_day = list(Game.objects.filter(pk__in=here).order_by("pk")) if here else []
    elsewhere = [each.pk for each in glances if each.is_open and each.pk not in here]
    attempt = _attempt_among(that_day)
    # A login may have brought a second open game. The ranked one comes first, then the newest.
    by_urgency = sorted(that_day, key=attrgetter("ranked", "pk"), reverse=True)
    open_game = first_undamaged(game for game in by_urgency if not game.is_over)
    board = DailyBoard.of(when, asked.draw).including_programs(bool(attempt and attempt.via_api))
    others = [game for game in by_urgency if game.is_over and game != attempt]
    deal = stored_daily(when, asked.draw)
    context = {
        "day": when,
        "draw": asked.draw,
        "is_today": when == timezone.localdate(),
        "now": now,
        "minute": now.replace(second=0, microsecond=0),
        "next_deal_at": start_of(timezone.localdate() + ONE_DAY),
        "difficulty": deal and deal.difficulty,
        "has_played": bool(that_day),
        "open_game": open_game and open_game.game,
        "elsewhere": (
            games_under_way(viewer).filter(pk__in=elsewhere) if viewer and elsewhere else None
        ),
        "other_results": others[:_ROWS_SHOWN],
        "attempt": attempt,
        "board": leaderboards.page_of(board, 1, viewer, _ROWS_SHOWN),
        "programs_left_off": leaderboards.left_off(board),
        "month": _calendar(when, [each for each in glances if each.draw == asked.draw]),
    }
    if viewer and attempt and attempt.is_over:
        context |= _result(viewer, attempt, board, when)
    return render(request, "daily.html", context)


def _attempt_among(games: list[Game]) -> Game | None:
    """The ranked attempt or else one made as a guest, which logging in has unranked."""
    attempts = [game for game in games if game.source == Source.DAILY]
    return max(attempts, key=attrgetter("ranked"), default=None)


def _calendar(day: date, games: list[Glance]) -> Month:
    wins = [game for game in games if game.status == Status.WON and not game.voided]
    return month_of(
        day,
        won={game.day for game in wins if game.ranked},
        played={game.day for game in games},
        practised={game.day for game in wins},
    )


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
