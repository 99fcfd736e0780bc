"""The daily's two boards: one day's ranked attempts, and streaks."""

from collections.abc import Sequence
from datetime import date
from typing import Self

from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from games.daily.queries import streak_steps
from games.daily.streaks import streak_of
from games.engine import Status
from games.models import Game, Standing
from games.rankings.board import MOVES, SCORE, TIME, BestGameBoard, Column, Leaderboard

_STREAK_SPAN = 2**20  # longer than any streak
_CARDS = Column(
    gettext_lazy("Cards"),
    lambda row: gettext("Won") if row.shown_game.status == Status.WON else row.shown_game.home,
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
        steps = streak_steps(player_id, with_programs=self.via_api)
        if not steps:
            return None
        streak = streak_of(steps, timezone.now())
        latest = Game.objects.only("player", "score", "via_api").get(pk=steps[-1].win.game_id)
        row = Standing.on(self.key, latest, merit=streak.current * _STREAK_SPAN + streak.best)
        row.via_api = any(step.win.via_api for step in steps)
        row.streak, row.best_streak, row.lapses_at = streak.current, streak.best, streak.lapses_at
        return row


STREAKS = StreaksBoard("streaks")
