from datetime import date, timedelta
from typing import NamedTuple

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from accounts.prepared import rows, select
from games.common.errors import NotFoundError
from games.daily.reasons import DailyReason
from games.engine import Status
from games.models import Daily, Game
from games.models.daily import FIRST_DAY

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


def daily_games(player: Player, draw: int) -> QuerySet[Game]:
    return player.games.filter(daily__draw=draw).order_by("pk")


def stored_daily(day: date, draw: int) -> Daily | None:
    return next(iter(select(Daily, "day = %s AND draw = %s", str(day), draw)), None)


def daily_game_summaries(player: Player, day: date) -> list[DailyGameSummary]:
    """The player's daily games of that month, and any that are open."""
    first, now = day.replace(day=1), connection.ops.adapt_datetimefield_value(timezone.now())
    found = rows(_SUMMARIES, now, player.pk, str(first), str(first + timedelta(days=30)))
    return list(map(DailyGameSummary._make, found))
