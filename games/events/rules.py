"""The arithmetic of events: a round's points, and an event's ranks. It is exact, so that equal
points are equal however they were added up."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence, Set
from math import lcm
from operator import mul
from typing import Generic, NamedTuple, TypeVar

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


def numerators_without(numerators: Mapping[K, int], left_out: Set[K]) -> dict[K, int]:
    """A round's numerators as if those players had missed it. The rest lose 100 for each of them
    that they beat, and 50 for each that they tied with."""
    gone = sorted(numerators[player] for player in left_out)
    return {
        player: own - 50 * (bisect_left(gone, own) + bisect_right(gone, own))
        for player, own in numerators.items()
        if player not in left_out
    }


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


class Condensed(NamedTuple, Generic[K]):
    """Many rounds as a few that give the same totals, so that adding a round to them is quick."""

    earned: dict[K, list[RoundScore]]
    best_of: int

    def with_rounds(
        self, players: Iterable[K], later: Sequence[Mapping[K, RoundScore]]
    ) -> dict[K, EventScore]:
        earned = {
            player: self.earned.get(player, []) + [each[player] for each in later if player in each]
            for player in players
        }
        return event_scores(earned, self.best_of)


def condense(
    numerators: Mapping[K, Sequence[int]], players: Sequence[int], best_of: int | None, later: int
) -> Condensed[K]:
    """Merges each player's best rounds into one, but for those that `later` more could displace."""
    best_of = best_of or len(players) + later
    safe, scale = max(1, best_of - later), lcm(*players)
    weights, earned = [scale // each for each in players], {}
    for player, own in numerators.items():
        best = sorted(map(mul, own, weights), reverse=True)
        kept = sum(best[:safe]), *best[safe:best_of]
        earned[player] = [RoundScore(0, each, scale) for each in kept]
    return Condensed(earned, best_of - safe + 1)


def format_points(value: float) -> str:
    """As "66.67" or "100". A half rounds up, as it does in a browser."""
    return format_all_points([value])[0]


def format_all_points(values: Sequence[float], decimal_mark: str = ".") -> list[str]:
    """In one string, which is three times as quick for the 120,000 of a large CSV."""
    # Python rounds an exact half to even, and among floats only an eighth can be one.
    nudged = [each if each % 0.125 else each + 0.001 for each in values]
    text = ("%.2f " * len(values)) % tuple(nudged)
    return text.replace("0 ", " ").replace(".0 ", " ").replace(".", decimal_mark).split()
