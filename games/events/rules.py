"""The arithmetic of events: a round's points, and an event's ranks. It is exact, so that equal
points are equal however they were added up."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from math import lcm
from typing import NamedTuple, TypeVar

from games.rankings.rules import by_score, by_speed

K = TypeVar("K")


class RoundScore(NamedTuple):
    """A place in one round, worth `numerator / players` points."""

    rank: int
    numerator: int
    players: int

    @property
    def points(self) -> float:
        return self.numerator / self.players


class EventScore(NamedTuple):
    rank: int
    points: float


def merit(is_league: bool, home: int, score: int, ms: int) -> int:
    return (by_score if is_league else by_speed)(home, score, ms)


def round_scores(merits: Mapping[K, int]) -> dict[K, RoundScore]:
    """100 × (players beaten + half of those tied with + 1) ÷ players. The highest merit wins."""
    order, found = sorted(merits.values()), {}
    for player, own in merits.items():
        beaten, not_ahead = bisect_left(order, own), bisect_right(order, own)
        tied = not_ahead - beaten - 1
        rank = len(order) - not_ahead + 1
        found[player] = RoundScore(rank, 100 * beaten + 50 * tied + 100, len(order))
    return found


def event_scores(
    earned: Mapping[K, Sequence[RoundScore]], best_of: int | None
) -> dict[K, EventScore]:
    """The sum of each player's best rounds. Equal points share a rank."""
    # Integers over a common denominator, which are many times quicker than fractions.
    scale = lcm(*{s.players for each in earned.values() for s in each})
    sums = {
        player: sum(
            sorted((s.numerator * scale // s.players for s in each), reverse=True)[:best_of]
        )
        for player, each in earned.items()
    }
    order = sorted(sums.values())
    return {
        player: EventScore(len(order) - bisect_right(order, total) + 1, total / scale)
        for player, total in sums.items()
    }


def format_points(value: float) -> str:
    """As "66.67" or "100". A half rounds up, as it does in a browser."""
    return f"{Decimal(value).quantize(Decimal('0.01'), ROUND_HALF_UP).normalize():f}"
