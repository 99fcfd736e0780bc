"""Streaks: days in a row, by the player's own clock, on which they won the current daily.

Each win keeps the time zone in which its game began. The first win of a day fixes when that day and
the next one end, so a later change of zone can neither repeat a day nor bring back a missed one.
Going east shortens a day, so a streak is also held to the days that have begun where it started.
"""

from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple


class DailyWin(NamedTuple):
    game_id: int
    began_at: datetime
    zone: tzinfo
    deal_day: date
    via_api: bool

    @property
    def own_day(self) -> date:
        return self.began_at.astimezone(self.zone).date()

    def midnight(self, days_later: int) -> datetime:
        day = self.own_day + timedelta(days_later)
        return datetime.combine(day, time(), self.zone).astimezone(UTC)


class Step(NamedTuple):
    """A win, and the streak as it left it."""

    win: DailyWin
    length: int
    next_day_at: datetime  # a win begun from then adds a day
    lapses_at: datetime  # unless one is begun before then


class Streak(NamedTuple):
    current: int = 0
    best: int = 0
    next_day_at: datetime | None = None  # these two are None without a current streak
    lapses_at: datetime | None = None


def steps_of(wins: Iterable[DailyWin]) -> Iterator[Step]:
    """One for each win. The wins must be in the order that they began."""
    step = None
    for win in wins:
        if step is None or win.began_at >= step.lapses_at:
            first, step = win, Step(win, 1, win.midnight(1), win.midnight(2))
        elif win.began_at >= step.next_day_at:
            days_begun = (win.began_at.astimezone(first.zone).date() - first.own_day).days + 1
            step = Step(win, min(step.length + 1, days_begun), win.midnight(1), win.midnight(2))
        else:
            step = step._replace(win=win)
        yield step


def streak_of(wins: Iterable[DailyWin], now: datetime) -> Streak:
    steps = list(steps_of(wins))
    best = max((step.length for step in steps), default=0)
    if not steps or now >= steps[-1].lapses_at:
        return Streak(0, best)
    return Streak(steps[-1].length, best, steps[-1].next_day_at, steps[-1].lapses_at)
