"""Days laid out in weeks, for the daily's month and the profile's streak calendar."""

import calendar
from collections.abc import Set
from datetime import date, timedelta
from typing import NamedTuple

from django.utils import timezone

from games.models.daily import FIRST_DAY


class Day(NamedTuple):
    date: date
    has_daily: bool
    mark: str  # "won", "practised" (won, but unranked), "played" or nothing


class Month(NamedTuple):
    first: date
    days: list[Day | None]  # whole weeks from Monday, with None outside the month
    earlier: date | None
    later: date | None


def month_of(
    day: date, won: Set[date], played: Set[date], practised: Set[date] = frozenset()
) -> Month:
    marks = {"won": won, "practised": practised, "played": played}
    dates = list(calendar.Calendar().itermonthdates(day.year, day.month))
    own = [each for each in dates if each.month == day.month]
    earlier, later = own[0] - timedelta(days=1), own[-1] + timedelta(days=1)
    return Month(
        own[0],
        [_day(each, marks) if each in own else None for each in dates],
        earlier if _has_daily(earlier) else None,
        later if _has_daily(later) else None,
    )


def recent_weeks(count: int, won: Set[date]) -> list[Day]:
    """From a Monday up to today."""
    today = timezone.localdate()
    ages = range(7 * (count - 1) + today.weekday(), -1, -1)
    return [_day(today - timedelta(days=age), {"won": won}) for age in ages]


def _day(day: date, marks: dict[str, Set[date]]) -> Day:
    return Day(day, _has_daily(day), next((mark for mark in marks if day in marks[mark]), ""))


def _has_daily(day: date) -> bool:
    return FIRST_DAY <= day <= timezone.localdate()
