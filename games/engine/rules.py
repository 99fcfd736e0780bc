"""A game's options, and what each event scores under them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from games.engine.errors import MalformedError, Reason

DRAWS = (1, 3)
MOST_RECYCLES = 9


class Scoring(StrEnum):
    STANDARD = "standard"
    VEGAS = "vegas"


class Points(NamedTuple):
    start: int
    to_foundation: int
    waste_to_tableau: int = 0
    turn_over: int = 0
    take_back: int = 0
    free_recycles: int = 0
    recycle: int = 0


# Stored games name their version, so a table here never changes: new scores get a new version.
RULES_VERSION = 1
_STANDARD = Points(start=0, to_foundation=10, waste_to_tableau=5, turn_over=5, take_back=-10)
_VEGAS = Points(start=-52, to_foundation=5)
_SHARED = Points(start=0, to_foundation=1)
_POINTS = {
    (1, Scoring.STANDARD, 1): _STANDARD._replace(free_recycles=1, recycle=-100),
    (1, Scoring.STANDARD, 3): _STANDARD._replace(free_recycles=3, recycle=-20),
    (1, Scoring.VEGAS, 1): _VEGAS,
    (1, Scoring.VEGAS, 3): _VEGAS,
}


def default_max_recycles(draw: int, scoring: Scoring) -> int | None:
    return draw - 1 if scoring == Scoring.VEGAS else None


@dataclass(frozen=True, slots=True)
class Rules:
    draw: int = 1
    scoring: Scoring = Scoring.STANDARD
    max_recycles: int | None = None  # None is no limit
    peek_cost: int = 0
    version: int = RULES_VERSION
    shared: bool = False  # one player's part of a game with shared foundations: see shared.py

    def __post_init__(self) -> None:
        if self.draw not in DRAWS:
            raise MalformedError(Reason.BAD_DRAW)
        if self.max_recycles is not None and not 0 <= self.max_recycles <= MOST_RECYCLES:
            raise MalformedError(Reason.BAD_RECYCLES, most=MOST_RECYCLES)
        if (self.version, self.scoring, self.draw) not in _POINTS:
            raise MalformedError(Reason.UNKNOWN_RULES, version=self.version, scoring=self.scoring)

    @property
    def points(self) -> Points:
        return _SHARED if self.shared else _POINTS[self.version, self.scoring, self.draw]

    @property
    def allows_take_backs(self) -> bool:
        return self.scoring != Scoring.VEGAS and not self.shared

    @property
    def has_default_recycles(self) -> bool:
        return self.max_recycles == default_max_recycles(self.draw, self.scoring)

    def allows_recycle(self, recycles_made: int) -> bool:
        return self.max_recycles is None or recycles_made < self.max_recycles

    def recycle_points(self, recycles_made: int) -> int:
        """What the next recycle scores."""
        return 0 if recycles_made < self.points.free_recycles else self.points.recycle
