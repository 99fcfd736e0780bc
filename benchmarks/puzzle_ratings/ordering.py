"""How well ratings order the solvers, and how well first ratings predict what they fail."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import combinations, islice, pairwise
from random import Random
from statistics import fmean, stdev
from typing import TypeVar

from benchmarks.puzzle_ratings.careers import Site, Solver, solves_by_odds
from benchmarks.puzzle_ratings.solvers import DEPTHS, Outcomes
from games.engine import CardMove
from games.puzzles.rules.catalogue import catalogue
from games.puzzles.rules.puzzle import Puzzle

VOLUMES = (10, 15, 30)  # of puzzles
_STRENGTHS = (800, 1000, 1200, 1400, 1600)
_BAND = 200

Key = TypeVar("Key", int, str)


def order_by_depth(outcomes: Mapping[str, Outcomes], runs: int, rng: Random) -> float:
    """Returns the share of runs that end with all five in order."""

    def solver(depth: int) -> Solver:
        return lambda id: rng.choice(outcomes[id][depth])

    print(f"{runs} careers for each of the depths {DEPTHS}. A tie is out of order")
    return _share_in_order(list(map(solver, DEPTHS)), runs, rng)


def order_by_odds(runs: int, rng: Random) -> None:
    """A solver never overlooks a line within its depth. These players are less steady."""

    def solver(strength: int) -> Solver:
        return lambda id: solves_by_odds(strength, catalogue()[id].first_rating, rng)

    print(f"The same for players who solve by the odds, of strengths {_STRENGTHS}")
    _share_in_order(list(map(solver, _STRENGTHS)), runs, rng)


def _share_in_order(solvers: list[Solver], runs: int, rng: Random) -> float:
    site = Site({id: puzzle.first_rating for id, puzzle in catalogue().items()}, rng)

    def ratings(solver: Solver) -> list[int]:
        return [
            skill.rating for skill in islice(site.career(solver, is_trusted=False), VOLUMES[-1])
        ]

    careers = [list(map(ratings, solvers)) for _ in range(runs)]
    for volume in VOLUMES:
        tables = [[career[volume - 1] for career in run] for run in careers]
        pairs = fmean(a < b for table in tables for a, b in combinations(table, 2))
        in_order = fmean(all(a < b for a, b in pairwise(table)) for table in tables)
        means = (f"{fmean(each):4.0f}±{stdev(each):<3.0f}" for each in zip(*tables, strict=True))
        print(f"  after {volume}:", *means, f"pairs {pairs:.1%}, all five {in_order:.1%}")
    return in_order


def print_predictions(outcomes: Mapping[str, Outcomes]) -> None:
    puzzles = [catalogue()[id] for id in outcomes]
    print("Tries failed, by first rating and depth")
    for band, group in _grouped(puzzles, lambda each: each.first_rating // _BAND * _BAND):
        failed = (fmean(not won for p in group for won in outcomes[p.id][d]) for d in DEPTHS)
        print(f"  from {band:4} ({len(group):4})", *(f"{share:5.0%}" for share in failed))

    def row(name: str, group: list[Puzzle], measure: Callable[[Puzzle], int]) -> None:
        tries = ([(measure(p), won) for p in group for won in outcomes[p.id][d]] for d in DEPTHS)
        areas = ("    –" if area is None else f"{area:5.2f}" for area in map(auc, tries))
        print(f"  {name:24} ({len(group):4})", *areas)

    print("AUC, by depth")
    row("length alone", puzzles, _length)
    row("first rating", puzzles, lambda each: each.first_rating)
    for goal, same_goal in _grouped(puzzles, lambda each: each.goal.value):
        for length, group in _grouped(same_goal, _length):
            row(f"first rating, {goal} in {length}", group, lambda each: each.first_rating)


def auc(tries: Iterable[tuple[int, bool]]) -> float | None:
    """The chance that a failed try has a higher measure than a solved one. A tie counts as half."""
    ranked = sorted(tries)
    solved, failed = ([value for value, won in ranked if won == side] for side in (True, False))
    if not solved or not failed:
        return None
    below = fmean(bisect_left(solved, value) + bisect_right(solved, value) for value in failed)
    return below / 2 / len(solved)


def _length(puzzle: Puzzle) -> int:
    return sum(isinstance(move, CardMove) for move in puzzle.solution)


def _grouped(puzzles: list[Puzzle], key: Callable[[Puzzle], Key]) -> list[tuple[Key, list[Puzzle]]]:
    groups = defaultdict(list)
    for puzzle in puzzles:
        groups[key(puzzle)].append(puzzle)
    return sorted(groups.items())
