"""What a player's daily wins have earned: the days of their streaks, and their medals."""

from datetime import datetime
from typing import NamedTuple, Self

from games.daily.streaks import Step, streak_of
from games.progress.rules.medals import DealWin, Medal, MonthTally, running_tallies
from games.progress.rules.shelf import Shelf
from games.progress.rules.trophies import Measure


class Dailies(NamedTuple):
    streak_days: dict[int, int]  # each game that won a day, and the streak's length with it
    month_days: dict[int, MonthTally]  # each game that won a day of a month, and its tally with it
    current_streak: int

    @classmethod
    def of(cls, steps: list[Step], deal_wins: list[DealWin], now: datetime) -> Self:
        """Of a day's wins, the first to end has the credit, so that no later one takes it."""
        days: dict[datetime, Step] = {}
        for step in sorted(steps, key=lambda step: step.win.ended_at):
            days.setdefault(step.next_day_at, step)
        lengths = {step.win.game_id: step.length for step in days.values()}
        return cls(lengths, running_tallies(deal_wins), streak_of(steps, now).current)

    def months_with_medals(self) -> list[MonthTally]:
        """The latest first."""
        latest = {tally.month: tally for tally in self.month_days.values() if tally.medal}
        return sorted(latest.values(), reverse=True)

    def put_on(self, shelf: Shelf) -> None:
        for game_id, length in self.streak_days.items():
            shelf.count(Measure.STREAK, length, game_id)
        shelf.counts[Measure.STREAK] = self.current_streak
        for game_id, tally in self.month_days.items():
            medal = tally.new_medal
            if medal == Medal.BRONZE:  # which every month with a medal passes through once
                shelf.add(Measure.MEDALS, 1, game_id)
            elif medal == Medal.GOLD:
                shelf.award("gold_medal", game_id)
            elif medal == Medal.PERFECT:
                shelf.award("perfect_month", game_id)
