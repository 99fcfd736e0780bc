"""Each player's best ranked solo win in a period, by score, then time."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Self

from games.boards.base import Column, Period
from games.boards.best_game import MOVES, TIME, BestGameBoard
from games.engine import Scoring


@dataclass(frozen=True)
class ScoresBoard(BestGameBoard):
    scoring: str = Scoring.STANDARD

    @classmethod
    def of(cls, draw: int, scoring: str, period: Period, day: date) -> Self:
        span = {"week": f"{day:%G-W%V}", "month": f"{day:%Y-%m}", "all": "all"}[period]
        return cls(f"scores:{draw}:{scoring}:{span}", scoring=scoring)

    @property
    def columns(self) -> Sequence[Column]:
        """Every Vegas win scores the same."""
        return (TIME, MOVES) if self.scoring == Scoring.VEGAS else super().columns
