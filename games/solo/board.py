"""Each player's best ranked solo win in a period, by score, then time."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal, Self, TypeAlias

from games.engine import Scoring
from games.rankings.board import MOVES, TIME, BestGameBoard, Column

Period: TypeAlias = Literal["week", "month", "all"]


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
