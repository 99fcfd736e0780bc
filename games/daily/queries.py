"""Reads dailies, and a player's games on them."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from django.db import connection
from django.utils import timezone

from accounts.models import Player
from accounts.prepared import in_utc, rows, select
from accounts.time_zones import zone_named
from games.common.errors import NotFoundError
from games.common.paging import paced
from games.daily.reasons import DailyReason
from games.daily.streaks import DailyWin, Step, steps_of
from games.engine import Status
from games.models import Daily, Game
from games.models.daily import FIRST_DAY, today

ONE_DAY = timedelta(days=1)
_SUMMARIES = f"""
    SELECT game.id, day, game.draw, status, ranked, voided, status = 'playing' AND deadline <= %s
    FROM {Game._meta.db_table} AS game JOIN {Daily._meta.db_table} AS daily ON daily.id = daily_id
    WHERE player_id = %s AND daily_id IS NOT NULL AND (day BETWEEN %s AND %s OR status = 'playing')
"""
_WINS = f"""
    SELECT game.id, created_at, ended_at, time_zone, day, via_api
    FROM {Game._meta.db_table} AS game JOIN {Daily._meta.db_table} AS daily ON daily.id = daily_id
    WHERE player_id = %s AND daily_id IS NOT NULL AND status = 'won' AND NOT voided
        AND ended_at <= secret_until
    ORDER BY created_at, game.id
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
    latest = today()
    try:
        day = latest if name == "today" else date.fromisoformat(name)
    except ValueError:
        raise NotFoundError(DailyReason.BAD_DAY) from None
    if not FIRST_DAY <= day <= latest:
        raise NotFoundError(DailyReason.NO_DAILY, first=FIRST_DAY, today=latest)
    return day


def stored_daily(day: date, draw: int) -> Daily | None:
    return next(iter(select(Daily, "day = %s AND draw = %s", str(day), draw)), None)


def daily_game_summaries(player: Player, day: date) -> list[DailyGameSummary]:
    """The player's daily games of that month, and any that are open."""
    first, now = day.replace(day=1), connection.ops.adapt_datetimefield_value(timezone.now())
    found = rows(_SUMMARIES, now, player.pk, str(first), str(first + timedelta(days=30)))
    return list(map(DailyGameSummary._make, found))


def streak_steps(player_id: int, with_programs: bool = True) -> list[Step]:
    """A daily can be won any number of times, so there may be very many."""
    wins = (win for win in _wins(player_id) if with_programs or not win.via_api)
    return list(steps_of(wins))


def _wins(player_id: int) -> Iterator[DailyWin]:
    """Those that count for a streak: begun while their deal was the current one, and won while its
    cards were secret. In the order that they began."""
    with connection.cursor() as cursor:
        cursor.execute(_WINS, [player_id])
        for pk, created_at, ended_at, zone, day, via_api in paced(cursor):
            if (began_at := in_utc(created_at)).date() == day:
                # 0.2.0 stored no zone, and counted a win only for the day on which it began.
                won_at = in_utc(ended_at) if zone else began_at
                yield DailyWin(pk, began_at, won_at, zone_named(zone), day, via_api)
