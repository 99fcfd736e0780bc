"""Reads dailies, a player's games on them, and streaks: days in a row on which a player won that
day's daily, in any attempt."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from django.db import connection
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import Player
from accounts.prepared import rows, select
from games.common.errors import NotFoundError
from games.daily.reasons import DailyReason
from games.engine import Status
from games.models import Daily, Game
from games.models.daily import FIRST_DAY

ONE_DAY = timedelta(days=1)
_SUMMARIES = f"""
    SELECT game.id, day, game.draw, status, ranked, voided, status = 'playing' AND deadline <= %s
    FROM {Game._meta.db_table} AS game JOIN {Daily._meta.db_table} AS daily ON daily.id = daily_id
    WHERE player_id = %s AND daily_id IS NOT NULL AND (day BETWEEN %s AND %s OR status = 'playing')
"""


class DailyGameSummary(NamedTuple):
    """Enough of a game to mark the calendar, and to tell whether a page must load its row."""

    pk: int
    day: date
    draw: int
    status: str
    ranked: bool
    voided: bool
    is_overdue: bool

    @property
    def is_open(self) -> bool:
        return self.status == Status.PLAYING


def day_named(name: str) -> date:
    """Reads "today" or "YYYY-MM-DD", for a day that has a daily."""
    today = timezone.localdate()
    try:
        day = today if name == "today" else date.fromisoformat(name)
    except ValueError:
        raise NotFoundError(DailyReason.BAD_DAY) from None
    if not FIRST_DAY <= day <= today:
        raise NotFoundError(DailyReason.NO_DAILY, first=FIRST_DAY, today=today)
    return day


def stored_daily(day: date, draw: int) -> Daily | None:
    return next(iter(select(Daily, "day = %s AND draw = %s", str(day), draw)), None)


def daily_game_summaries(player: Player, day: date) -> list[DailyGameSummary]:
    """The player's daily games of that month, and any that are open."""
    first, now = day.replace(day=1), connection.ops.adapt_datetimefield_value(timezone.now())
    found = rows(_SUMMARIES, now, player.pk, str(first), str(first + timedelta(days=30)))
    return list(map(DailyGameSummary._make, found))


class Streak(NamedTuple):
    current: int
    best: int


def daily_wins(player_id: int) -> QuerySet[Game]:
    """Begun on the daily's own day, and won while its cards were secret. The latest is last."""
    wins = Game.objects.filter(player=player_id, status=Status.WON, voided=False)
    on_the_day = wins.filter(daily__isnull=False, ended_at__lte=F("secret_until"))
    return on_the_day.filter(created_at__date=F("daily__day")).order_by("created_at")


def days_won(player_id: int) -> set[date]:
    return set(daily_wins(player_id).values_list("daily__day", flat=True))


def streak_of(days: Iterable[date], today: date) -> Streak:
    """Today can still be won, so a streak that reaches yesterday is current."""
    run = best = 0
    last = date.min
    for day in sorted(set(days)):
        run = run + 1 if day - last == ONE_DAY else 1
        best, last = max(best, run), day
    return Streak(run if today - last <= ONE_DAY else 0, best)


def streak_on(days: set[date], day: date, today: date) -> int:
    """The streak at the end of that day: 0 if the day is past and was not won."""
    if day < today and day not in days:
        return 0
    return streak_of((each for each in days if each <= day), day).current
