"""Streaks: days in a row, by the player's own clock, on which they won the current daily.

Each win keeps the time zone in which its game began. The first win of a day fixes when that day and
the next one end, so a later change of zone can neither repeat a day nor bring back a missed one.
Going east shortens a day, so a streak is also held to the days that have begun where it started.
"""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple


class DailyWin(NamedTuple):
    game_id: int
    began_at: datetime
    ended_at: datetime
    zone: tzinfo
    deal_day: date
    via_api: bool


class Step(NamedTuple):
    """A win, and the streak as it left it."""

    win: DailyWin
    length: int
    day: date  # the player's own, that it counted for
    next_day_at: datetime  # a win from then adds a day
    lapses_at: datetime  # unless a winning game is begun before then


class Streak(NamedTuple):
    current: int = 0
    best: int = 0
    next_day_at: datetime | None = None  # these two are None without a current streak
    lapses_at: datetime | None = None


def steps_of(wins: Iterable[DailyWin]) -> Iterator[Step]:
    """One for each win. The wins must be in the order that they began.

    A game played over midnight counts for the day on which it began, unless that has its win."""
    step = None
    for win in wins:
        if step is None or win.began_at >= step.lapses_at:
            first = step = _new_day(win, win.began_at, 1)
        elif win.ended_at >= step.next_day_at:
            moment = win.began_at if win.began_at >= step.next_day_at else win.ended_at
            days_begun = (moment.astimezone(first.win.zone).date() - first.day).days + 1
            step = _new_day(win, moment, min(step.length + 1, days_begun))
        else:
            step = step._replace(win=win)
        yield step


def _new_day(win: DailyWin, moment: datetime, length: int) -> Step:
    day = moment.astimezone(win.zone).date()
    return Step(win, length, day, end_of(day, win.zone), end_of(day + timedelta(1), win.zone))


def end_of(day: date, zone: tzinfo) -> datetime:
    """In UTC, since a local time that a change of the clocks skips or repeats equals no other."""
    return datetime.combine(day + timedelta(1), time(), zone).astimezone(UTC)


def streak_of(steps: Sequence[Step], now: datetime) -> Streak:
    best = max((step.length for step in steps), default=0)
    if not steps or now >= steps[-1].lapses_at:
        return Streak(0, best)
    return Streak(steps[-1].length, best, steps[-1].next_day_at, steps[-1].lapses_at)
