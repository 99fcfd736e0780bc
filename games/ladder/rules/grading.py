"""Rates a deal by how often a panel of simulated players, who see no hidden card, wins it.

The games are played in solver jobs of about 30 ms, so this can run in the server, and a hint waits
for one job at most.
"""

from bisect import bisect_left
from collections.abc import Callable, Collection
from math import exp
from typing import Any, NamedTuple, TypeAlias

from games.engine import SUITS, Deck, Move, Rules
from games.solver.coach.findings import FULL_EFFORT, Effort
from games.solver.verdicts import Difficulty

RunJob: TypeAlias = Callable[..., Any]  # runs the solver job of the given name

# The careless player, the blind player, and the coach at two small efforts.
PANEL_RATINGS = (750, 1000, 1300, 1450)
# Swapping suits leaves the game the same but changes the coach's guesses, so each is a new try.
_TRIES = [
    (Effort(plans=4, probes=4, nodes=40), ("CDHS", "SDHC", "CHDS", "SHDC")),
    (Effort(plans=8, probes=24, nodes=60), ("SDHC", "CHDS")),
]
_POINTS_A_LOGIT = 180  # as in stakes.py, for a settled rating
RATINGS = range(500, 1801)
_TOO_EASY = 0.8  # the careless player's share of wins, past which skill adds nothing


class GradedDeal(NamedTuple):
    deck: Deck
    rating: int
    difficulty: Difficulty


def graded(
    deck: Deck, rules: Rules, run: RunJob, wanted: Collection[range] = (RATINGS,)
) -> GradedDeal | None:
    """None unless skill decides the deal and its rating is wanted. The cheapest players go first,
    and it stops as soon as a wanted rating is out of reach."""
    if (found := run("blind_shares", deck, rules)) is None:
        return None
    careless, blind, difficulty = found
    if careless > _TOO_EASY:
        return None
    wins, undecided, won = careless + blind, float(len(_TRIES)), 0
    for effort, swaps in _TRIES:
        won = 0
        for suits in swaps:
            if not _overlaps(rating_for(wins + undecided), rating_for(wins), wanted):
                return None
            is_won = _coach_wins(with_suits(deck, suits), rules, effort, run)
            won += is_won
            wins += is_won / len(swaps)
            undecided -= 1 / len(swaps)
    rating = rating_for(wins)
    # The coach's last small effort must have won too, or the full coach's win was luck.
    if won and _overlaps(rating, rating, wanted) and _coach_wins(deck, rules, FULL_EFFORT, run):
        return GradedDeal(deck, rating, difficulty)
    return None


def rating_for(wins: float) -> int:
    """The deal rating at which the panel, playing a game each, expects this many wins."""

    def expected(rating: int) -> float:
        return sum(1 / (1 + exp((rating - each) / _POINTS_A_LOGIT)) for each in PANEL_RATINGS)

    return RATINGS[bisect_left(RATINGS[:-1], -wins, key=lambda rating: -expected(rating))]


def with_suits(deck: Deck, suits: str) -> Deck:
    """Replaces each of SUITS with the suit at the same place in `suits`."""
    swapped = dict(zip(SUITS, suits, strict=True))
    return tuple(rank + swapped[suit] for rank, suit in map(tuple, deck))


def _overlaps(low: int, high: int, wanted: Collection[range]) -> bool:
    return any(low < each.stop and high >= each.start for each in wanted)


def _coach_wins(deck: Deck, rules: Rules, effort: Effort, run: RunJob) -> bool:
    moves: tuple[Move, ...] = ()
    is_won: bool | None = None
    while is_won is None:
        moves, is_won = run("play_on", deck, rules, effort, moves)
    return is_won
