"""Which puzzle to deal. Each function takes the candidates' ratings by id, and returns an id."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from heapq import nsmallest
from random import Random

from games.puzzles.rules.catalogue import catalogue
from games.puzzles.rules.puzzle import Goal
from games.puzzles.rules.ratings import Skill

_LEAD = 125  # of the player's rating over the puzzle's, at which they solve two in three
_NEWCOMERS_LEAD, _GENTLE_ATTEMPTS = 250, 5  # added to that at first, and gone after so many
_SPREAD = 60  # around the wanted rating, so that some puzzles are a rest and some a stretch
_JITTER = 40  # or every newcomer would get the very easiest puzzle
# Variety only decides among a few, or it would soon use up the rare themes.
_SHORTLIST = 8
_COST_OF_SAME_THEMES = 100  # as the latest puzzle, in points of distance
RECENT = 3  # puzzles, whose themes count

_LEAST_STEP, _STEP_RANGE = 25, 50  # from one of a streak's puzzles to the next
_LEAST_CHOICE = 0.01  # a share of all puzzles, so that steps vary where ratings are sparse
_HARDEST = 100  # puzzles, among which a streak goes on once it has reached the top

_LEFT_OUT_OF_DAILIES = 0.3  # the share of the puzzles, at each end of the ratings


def next_puzzle(
    ratings: Mapping[str, int], skill: Skill, rng: Random, recent: Sequence[str] = ()
) -> str:
    """One near the player's level, and unlike the `recent` ones, which have the latest last."""
    gentleness = max(0, 1 - skill.attempts / _GENTLE_ATTEMPTS)
    wanted = rng.gauss(skill.rating - _LEAD - _NEWCOMERS_LEAD * gentleness, _SPREAD)
    if gentleness:  # an ending has no count of moves to steer by
        turns = {id: rating for id, rating in ratings.items() if catalogue()[id].goal is Goal.TURN}
        ratings = turns or ratings
    distance = {id: abs(rating - wanted) + _JITTER * rng.random() for id, rating in ratings.items()}

    def cost(id: str) -> float:
        sameness = sum(_likeness(id, each) / age for age, each in enumerate(reversed(recent), 1))
        return distance[id] + _COST_OF_SAME_THEMES * sameness

    return min(nsmallest(_SHORTLIST, distance, key=distance.__getitem__), key=cost)


def streak_puzzle(
    ratings: Mapping[str, int], last_rating: int, seen: Sequence[str], rng: Random
) -> str:
    """A step harder than the last. Streaks all begin at the bottom, so a keen player has seen the
    easy puzzles, and gets those again rather than a harder start."""
    ranked = sorted(ratings, key=ratings.__getitem__)
    harder = [id for id in ranked if ratings[id] >= last_rating + _LEAST_STEP]
    if not harder:
        return freshest(ranked[-_HARDEST:], seen, rng)
    in_range = sum(ratings[id] <= ratings[harder[0]] + _STEP_RANGE for id in harder)
    return freshest(harder[: max(in_range, int(len(ranked) * _LEAST_CHOICE))], seen, rng)


def daily_puzzle(ratings: Mapping[str, int], earlier: Sequence[str], day: date) -> str:
    """One of middling difficulty. With 3,000 puzzles, none comes again for over three years."""
    ranked = sorted(ratings, key=ratings.__getitem__)
    margin = int(len(ranked) * _LEFT_OUT_OF_DAILIES)
    return freshest(ranked[margin : len(ranked) - margin], earlier, Random(day.toordinal()))


def freshest(ids: Iterable[str], seen: Sequence[str], rng: Random) -> str:
    """Any that is unseen, or else the one seen longest ago. `seen` has the latest last."""
    place = {id: index for index, id in enumerate(seen)}
    return min(ids, key=lambda id: (place.get(id, -1), rng.random()))


def _likeness(one: str, other: str) -> float:
    """The share of their themes that two puzzles have in common."""
    first, second = (set(catalogue()[id].themes) for id in (one, other))
    return len(first & second) / len(first | second) if first or second else 1
