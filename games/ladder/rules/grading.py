"""A deal's strength for the ladder: how a panel of players, who see no hidden card, fares on it.

All the play is left to short jobs, so the server can run this, and a hint waits for one at most.
"""

from bisect import bisect_left
from collections.abc import Callable, Collection
from itertools import pairwise
from math import exp
from typing import Any, NamedTuple, TypeAlias

from games.engine import SUITS, Deck, Move, Rules
from games.solver.coach.findings import FULL_EFFORT, Effort
from games.solver.verdicts import Difficulty

Run: TypeAlias = Callable[..., Any]  # calls the function of `jobs` that it is given the name of

# The careless player, the blind player, and the coach at two small efforts.
PANEL_RATINGS = (750, 1000, 1300, 1450)
# Swapping suits gives the same game, and the coach other shuffles: so, another try.
_TRIES = [
    (Effort(plans=4, probes=4, nodes=40), ("CDHS", "SDHC", "CHDS", "SHDC")),
    (Effort(plans=8, probes=24, nodes=60), ("SDHC", "CHDS")),
]
_POINTS_A_LOGIT = 180  # as in games/stakes.py, for a settled rating
RATINGS = range(500, 1801)
BANDS = [
    range(*ends) for ends in pairwise([RATINGS.start, 900, 1000, 1100, 1250, 1400, RATINGS.stop])
]
_REACH = 150  # at this distance, the stronger side wins seven games in ten
_TOO_EASY = 0.8  # the careless player's share of wins, past which skill adds nothing


class GradedDeal(NamedTuple):
    deck: Deck
    rating: int
    difficulty: Difficulty


def graded(
    deck: Deck, rules: Rules, run: Run, wanted: Collection[range] = (RATINGS,)
) -> GradedDeal | None:
    """None unless skill decides the deal and its rating is wanted. The cheapest players go first,
    and it stops as soon as that is ruled out."""
    if (found := run("blind_shares", deck, rules)) is None:
        return None
    careless, blind, difficulty = found
    if careless > _TOO_EASY:
        return None
    wins, to_come, won = careless + blind, float(len(_TRIES)), 0
    for effort, swaps in _TRIES:
        won = 0
        for suits in swaps:
            if not _overlaps(rating_for(wins + to_come), rating_for(wins), wanted):
                return None
            is_won = _coach_wins(with_suits(deck, suits), rules, effort, run)
            won, wins, to_come = won + is_won, wins + is_won / len(swaps), to_come - 1 / len(swaps)
    rating = rating_for(wins)
    # A deal that only the full coach wins, it has won by luck.
    if won and _overlaps(rating, rating, wanted) and _coach_wins(deck, rules, FULL_EFFORT, run):
        return GradedDeal(deck, rating, difficulty)
    return None


def rating_for(wins: float) -> int:
    """The rating against which the panel would be expected to score these wins, of one each."""

    def expected(rating: int) -> float:
        return sum(1 / (1 + exp((rating - each) / _POINTS_A_LOGIT)) for each in PANEL_RATINGS)

    return RATINGS[bisect_left(RATINGS[:-1], -wins, key=lambda rating: -expected(rating))]


def suited_to(rating: int) -> range:
    """Past the ends of the scale, that is the easiest or the hardest band."""
    low, high = min(rating - _REACH, BANDS[-1].start), max(rating + _REACH, BANDS[0].stop)
    return range(low, high + 1)


def with_suits(deck: Deck, suits: str) -> Deck:
    """`suits` stand in for SUITS, in order."""
    swapped = dict(zip(SUITS, suits, strict=True))
    return tuple(rank + swapped[suit] for rank, suit in map(tuple, deck))


def _overlaps(low: int, high: int, wanted: Collection[range]) -> bool:
    return any(low < each.stop and high >= each.start for each in wanted)


def _coach_wins(deck: Deck, rules: Rules, effort: Effort, run: Run) -> bool:
    moves: tuple[Move, ...] = ()
    is_won: bool | None = None
    while is_won is None:
        moves, is_won = run("play_on", deck, rules, effort, moves)
    return is_won
