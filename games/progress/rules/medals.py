"""A medal for each month, by how many of its dailies a player has won: in either draw, in any
attempt, and at any time, so a missed day can be caught up."""

import calendar
from collections import defaultdict
from collections.abc import Iterable
from datetime import date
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
    def new_medal(self) -> Medal | None:
        """The medal that its last day earned, if that earned one."""
        reached = (medal for medal, days in self.days_needed.items() if days == self.days_won)
        return next(reached, None)

    @property
    def next_medal(self) -> Medal | None:
        ahead = (medal for medal, days in self.days_needed.items() if days > self.days_won)
        return next(ahead, None)


class DealWin(NamedTuple):
    game_id: int
    deal_day: date


def running_tallies(wins: Iterable[DealWin]) -> dict[int, MonthTally]:
    """Each game that first won a day's deals, and its month's tally with it.

    The wins must be in the order that they ended."""
    days: dict[date, set[date]] = defaultdict(set)
    tallies = {}
    for win in wins:
        month = win.deal_day.replace(day=1)
        if win.deal_day not in days[month]:
            days[month].add(win.deal_day)
            tallies[win.game_id] = MonthTally(month, len(days[month]))
    return tallies
