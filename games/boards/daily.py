"""A day's ranked attempts, by cards home, then score, then time."""

from collections.abc import Sequence
from datetime import date
from typing import Self

from django.utils.translation import gettext, gettext_lazy

from games.boards.base import Column
from games.boards.best_game import BestGameBoard
from games.engine import Status

CARDS = Column(
    gettext_lazy("Cards"),
    lambda row: gettext("Won") if row.game.status == Status.WON else row.game.home,
)


class DailyBoard(BestGameBoard):
    @classmethod
    def of(cls, day: date, draw: int) -> Self:
        return cls(f"daily:{day}:{draw}")

    @property
    def columns(self) -> Sequence[Column]:
        return CARDS, *super().columns
