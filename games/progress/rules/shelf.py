"""The trophies that a player has earned, and how far they are towards the others."""

from dataclasses import dataclass, field
from typing import Self

from games.progress.rules.trophies import TROPHIES, Measure

_GOALS = {
    measure: [(trophy.goal, trophy.key) for trophy in TROPHIES if trophy.measure == measure]
    for measure in Measure
}


@dataclass
class Shelf:
    earned: dict[str, int] = field(default_factory=dict)  # a trophy's key, and its game's id
    counts: dict[Measure, int] = field(default_factory=lambda: dict.fromkeys(Measure, 0))

    def copy(self) -> Self:
        return type(self)(dict(self.earned), dict(self.counts))

    def award(self, key: str, game_id: int) -> None:
        """The first game to earn a trophy keeps it."""
        self.earned.setdefault(key, game_id)

    def count(self, measure: Measure, value: int, game_id: int) -> None:
        """Notes that the game took a measure to this value."""
        self.counts[measure] = value
        for goal, key in _GOALS[measure]:
            if value >= goal:
                self.award(key, game_id)

    def add(self, measure: Measure, amount: int, game_id: int) -> None:
        self.count(measure, self.counts[measure] + amount, game_id)
