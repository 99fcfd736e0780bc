"""A medal for each month, by how many of its dailies a player has won: in either draw, in any
attempt, and at any time, so a missed day can be caught up."""

import calendar
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from enum import StrEnum
from typing import NamedTuple

from django.utils.translation import gettext_lazy


class Medal(StrEnum):
    BRONZE = "bronze"
    SILVER = "silver"
    GOLD = "gold"
    PERFECT = "perfect"


MEDAL_NAMES = {
    Medal.BRONZE: gettext_lazy("Bronze medal"),
    Medal.SILVER: gettext_lazy("Silver medal"),
    Medal.GOLD: gettext_lazy("Gold medal"),
    Medal.PERFECT: gettext_lazy("Perfect month"),
}


class MonthTally(NamedTuple):
    month: date  # its first day
    days_won: int

    @property
    def days_needed(self) -> dict[Medal, int]:
        _, length = calendar.monthrange(self.month.year, self.month.month)
        return {Medal.BRONZE: 7, Medal.SILVER: 14, Medal.GOLD: 21, Medal.PERFECT: length}

    @property
    def medal(self) -> Medal | None:
        earned = [medal for medal, days in self.days_needed.items() if days <= self.days_won]
        return earned[-1] if earned else None

    @property
    def next_medal(self) -> Medal | None:
        ahead = (medal for medal, days in self.days_needed.items() if days > self.days_won)
        return next(ahead, None)


class DealWin(NamedTuple):
    game_id: int
    deal_day: date
    ended_at: datetime


class Award(NamedTuple):
    month: date
    medal: Medal
    win: DealWin  # the one that earned it


def tallies_of(wins: Iterable[DealWin]) -> list[MonthTally]:
    """The months with a win, latest first."""
    latest = {tally.month: tally for tally, _ in running_tallies(wins)}
    return sorted(latest.values(), reverse=True)


def awards_of(wins: Iterable[DealWin]) -> Iterator[Award]:
    """Every step of every month's medal. The wins must be in the order that they ended."""
    for tally, win in running_tallies(wins):
        if tally.medal and tally.days_needed[tally.medal] == tally.days_won:
            yield Award(tally.month, tally.medal, win)


def running_tallies(wins: Iterable[DealWin]) -> Iterator[tuple[MonthTally, DealWin]]:
    """Each first win of a day's deals, with its month's tally after it."""
    days: dict[date, set[date]] = defaultdict(set)
    for win in wins:
        month = win.deal_day.replace(day=1)
        if win.deal_day not in days[month]:
            days[month].add(win.deal_day)
            yield MonthTally(month, len(days[month])), win
