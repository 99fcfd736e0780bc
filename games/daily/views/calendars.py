"""Days laid out in weeks, for the daily's month and the profile's streak calendar."""

import calendar
from collections.abc import Mapping, Set
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from django.utils import timezone

from games.models import daily


class CalendarDay(NamedTuple):
    date: date
    has_daily: bool
    mark: str  # "won", "played" or nothing


class Month(NamedTuple):
    first: date
    days: tuple[CalendarDay | None, ...]  # whole weeks from Monday, with None outside the month
    earlier: date | None
    later: date | None

    @property
    def days_won(self) -> int:
        return sum(1 for each in self.days if each and each.mark == "won")


def month_of(day: date, marks: Mapping[date, str]) -> Month:
    blank = _blank_month(day.replace(day=1), daily.today())
    days = (
        each._replace(mark=marks[each.date]) if each and each.date in marks else each
        for each in blank.days
    )
    return blank._replace(days=tuple(days))


def recent_weeks(count: int, won: Set[date]) -> list[CalendarDay]:
    """From a Monday up to the reader's today."""
    today = timezone.localdate()
    days = (today - timedelta(days=age) for age in range(7 * (count - 1) + today.weekday(), -1, -1))
    return [CalendarDay(day, _has_daily(day, today), "won" if day in won else "") for day in days]


@lru_cache(64)
def _blank_month(first: date, today: date) -> Month:
    dates = list(calendar.Calendar().itermonthdates(first.year, first.month))
    in_month = [each for each in dates if each.month == first.month]
    earlier, later = first - timedelta(days=1), in_month[-1] + timedelta(days=1)
    return Month(
        first,
        tuple(
            CalendarDay(each, _has_daily(each, today), "") if each in in_month else None
            for each in dates
        ),
        earlier if _has_daily(earlier, today) else None,
        later if _has_daily(later, today) else None,
    )


def _has_daily(day: date, today: date) -> bool:
    return daily.FIRST_DAY <= day <= today
