"""A streak is days in a row on which a player won that day's daily, in any attempt."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import F, QuerySet

from games.engine import Status
from games.models import Game

ONE_DAY = timedelta(days=1)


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
