"""A score for each decision, and a game's accuracy from those."""

from bisect import bisect
from collections.abc import Sequence
from math import exp
from statistics import fmean, harmonic_mean

from games.solver.coach.circles import Circle, circles_in
from games.solver.coach.decisions import Decision, Judge
from games.solver.coach.stretches import Stretch

_LEAST_CHANCE = 0.01  # below it a position is dead, and nothing done there counts
_NOISE = 0.005  # of a loss, which is forgiven
_STEEPNESS = 5
# Together these keep one slip from taking a game below 60, however short the game is.
_LOWEST_SCORE = 10
_FEWEST_DECISIONS = 8


def accuracy_of(
    stretches: Sequence[Stretch], decisions: Sequence[Decision], has_resigned: bool, judge: Judge
) -> float:
    """There is a decision for each stretch."""
    scores: list[float] = []
    for stretch, decision, circles in zip(stretches, decisions, circles_in(stretches), strict=True):
        if decision.chance >= _LEAST_CHANCE and not stretch.is_forced:
            scores.append(_score_of(decision))
            alive = _while_alive(circles, stretch, decision, judge)
            scores += [100 * 0.5**circle.number for circle in alive]
    if has_resigned and (left := decisions[-1].kept) >= _LEAST_CHANCE:
        scores.append(_score_of(Decision(left, 0)))
    scores = [max(_LOWEST_SCORE, score) for score in scores]
    scores += [100] * (_FEWEST_DECISIONS - len(scores))
    return (fmean(scores) + harmonic_mean(scores)) / 2


def _score_of(decision: Decision) -> float:
    return 100 * exp(-_STEEPNESS * max(0, decision.loss - _NOISE) / decision.chance)


def _while_alive(
    circles: list[Circle], stretch: Stretch, decision: Decision, judge: Judge
) -> list[Circle]:
    def is_dead(circle: Circle) -> bool:
        return judge.best_line(stretch.sight(circle.place)).chance < _LEAST_CHANCE

    if decision.kept >= _LEAST_CHANCE:
        return circles
    return circles[: bisect(circles, False, key=is_dead)]
