"""The daily's two boards: one day's ranked attempts, and streaks."""

from collections.abc import Sequence
from datetime import date
from typing import Self

from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from games.daily.queries import ONE_DAY, daily_wins, streak_of
from games.engine import Status
from games.models import Game, Standing
from games.rankings.board import MOVES, SCORE, TIME, BestGameBoard, Column, Leaderboard

_STREAK_SPAN = 2**20  # longer than any streak
_CARDS = Column(
    gettext_lazy("Cards"),
    lambda row: gettext("Won") if row.game.status == Status.WON else row.game.home,
)


class DailyBoard(BestGameBoard):
    columns = (_CARDS, SCORE, TIME, MOVES)

    @classmethod
    def of(cls, day: date, draw: int) -> Self:
        return cls(f"daily:{day}:{draw}")


class StreaksBoard(Leaderboard):
    extra_fields = ("streak", "best_streak")
    columns = (
        Column(gettext_lazy("Streak"), lambda row: row.streak),
        Column(pgettext_lazy("longest streak", "Best"), lambda row: row.best_streak),
    )

    def standing(self, player_id: int, games: Sequence[Game]) -> Standing | None:
        every_win = daily_wins(player_id).only("player", "created_at", "score", "via_api")
        wins = [game for game in every_win if self.via_api or not game.via_api]
        if not wins:
            return None
        days = [game.created_at.date() for game in wins]
        current, best = streak_of(days, timezone.localdate())
        row = Standing.on(self.key, wins[-1], merit=current * _STREAK_SPAN + best)
        row.via_api = any(game.via_api for game in wins)
        row.streak, row.best_streak = current, best
        row.lapses_on = days[-1] + 2 * ONE_DAY if current else None
        return row


STREAKS = StreaksBoard("streaks")
