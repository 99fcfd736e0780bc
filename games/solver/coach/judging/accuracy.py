"""A score for each decision, and a game's accuracy from those."""

from collections.abc import Iterable, Sequence
from math import exp
from statistics import fmean, harmonic_mean

from games.solver.coach.judging.circles import circles_in
from games.solver.coach.judging.decisions import Decision, Judge
from games.solver.coach.judging.stretches import Stretch

_LEAST_CHANCE = 0.01  # below it there is nothing to keep or to lose
_DAMPING = 0.03  # so that the coach's own error is not a large share of a small chance
_STEEPNESS = 6
# Together these keep one slip from taking a game below 65, however short the game is.
_LOWEST_SCORE = 5
_FEWEST_SCORES = 12


def accuracy_of(decisions: Iterable[Decision], circles: Iterable[int]) -> float:
    """The harmonic mean makes a bad slip tell in a long game, and the plain mean limits that."""
    scores = [_score_of(each) for each in decisions if each.chance >= _LEAST_CHANCE]
    scores += [100 * 0.5**number for number in circles]
    scores = [max(_LOWEST_SCORE, score) for score in scores]
    scores += [100] * (_FEWEST_SCORES - len(scores))
    return (fmean(scores) + harmonic_mean(scores)) / 2


def needless_circles(stretches: Sequence[Stretch], judge: Judge) -> list[int]:
    """Going round to make sure that nothing is left is no fault, if nothing is."""
    on_the_way, at_the_end = circles_in(stretches)
    is_more_to_do = at_the_end and judge.best_line(stretches[-1].sight(-1)).moves
    return on_the_way + at_the_end if is_more_to_do else on_the_way


def _score_of(decision: Decision) -> float:
    return 100 * exp(-_STEEPNESS * decision.loss / (decision.chance + _DAMPING))
