"""A score for each decision, and a game's accuracy from those."""

from collections.abc import Sequence
from math import exp
from statistics import fmean, harmonic_mean

from games.solver.coach.decisions import Decision

_LOWEST_SCORE = 10
_FEWEST_DECISIONS = 8


def accuracy_of(decisions: Sequence[Decision]) -> float:
    scores = [max(_LOWEST_SCORE, 100 * exp(-5 * each.loss)) for each in decisions]
    scores += [100] * (_FEWEST_DECISIONS - len(scores))
    return (fmean(scores) + harmonic_mean(scores)) / 2
