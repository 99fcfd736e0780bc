"""Rates a deal by how often a panel of simulated players, who see no hidden card, wins it.

Each try has a secret seed, and the coach's tries take every naming of the suits in turn. So a deal
is not kept, or rated, by the luck of any game that could be played again at home.

The games are played in solver jobs of about 20 ms, so this can run in the server, and a hint waits
for one job at most.
"""

from bisect import bisect_left
from collections.abc import Callable, Collection
from math import exp
from secrets import randbits
from typing import Any, NamedTuple, TypeAlias

from games.engine import SUITS, Deck, Rules
from games.ladder.rules.bands import BANDS
from games.solver.verdicts import Difficulty

RunJob: TypeAlias = Callable[..., Any]  # runs the solver job of the given name

# Each of these in place of SUITS gives the same game.
NAMINGS = ("CDHS", "SDHC", "CHDS", "SHDC", "DCSH", "HCSD", "DSCH", "HSCD")
_CARELESS_RATING, _BLIND_RATING = 650, 1030
_COACH_RATINGS = {0.05: 1580, 0.2: 1430, 0.6: 1280}  # the quick coach's, by noise; the best first
_TRIES_A_NAMING = 3  # at each noise
_POINTS_A_LOGIT = 180  # as in stakes.py, for a settled rating
_HIGHEST = BANDS[-1][-1]  # harder deals are rare, and join the top band
_TOO_EASY = 0.8  # the careless player's share of wins, past which skill adds nothing
_TOO_HARD = 0.1  # the best player's, under which a win is luck
_SEED_BITS = 60


class GradedDeal(NamedTuple):
    deck: Deck
    rating: int
    difficulty: Difficulty


def graded(
    deck: Deck,
    rules: Rules,
    run: RunJob,
    wanted: Collection[range] = BANDS,
    new_seed: Callable[[], int] = lambda: randbits(_SEED_BITS),
) -> GradedDeal | None:
    """None unless the deal is proved winnable, skill decides it, and its rating is wanted. The
    cheapest players go first, and it stops as soon as a wanted rating is out of reach."""
    if (found := run("blind_shares", deck, rules, new_seed())) is None:
        return None
    careless, blind, difficulty = found
    if careless > _TOO_EASY:
        return None
    decks = [with_suits(deck, suits) for suits in NAMINGS] * _TRIES_A_NAMING
    wins = careless + blind
    for played, noise in enumerate(_COACH_RATINGS):
        if not _overlaps(rating_for(wins + len(_COACH_RATINGS) - played), rating_for(wins), wanted):
            return None
        share = run("coach_share", decks, rules, noise, new_seed())
        if not played and share < _TOO_HARD:
            return None
        wins += share
    rating = rating_for(wins)
    return GradedDeal(deck, rating, difficulty) if _overlaps(rating, rating, wanted) else None


def rating_for(wins: float) -> int:
    """The deal rating at which the panel, playing a game each, expects this many wins."""
    panel = (_CARELESS_RATING, _BLIND_RATING, *_COACH_RATINGS.values())

    def expected(rating: int) -> float:
        return sum(1 / (1 + exp((rating - each) / _POINTS_A_LOGIT)) for each in panel)

    return bisect_left(range(_HIGHEST), -wins, key=lambda rating: -expected(rating))


def with_suits(deck: Deck, suits: str) -> Deck:
    """Replaces each of SUITS with the suit at the same place in `suits`."""
    swapped = dict(zip(SUITS, suits, strict=True))
    return tuple(rank + swapped[suit] for rank, suit in map(tuple, deck))


def _overlaps(low: int, high: int, wanted: Collection[range]) -> bool:
    return any(low < each.stop and high >= each.start for each in wanted)
