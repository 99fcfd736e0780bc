"""What a plan is worth on one shuffle, in wins.

Two estimates are blended. A probe sees every card, so it finds wins that no player would. A playout
sees only what a player does, but plays worse. The weights were tuned by the coach's win rate.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from games.engine import CARDS, UNSEEN, Scoring, Sight
from games.solver.coach.plans import Plan
from games.solver.coach.trials import Trials
from games.solver.judgement import DRAW

_PROBE_WIN = 0.6
_FORESIGHT = 0.25  # a win that took n dives is weighted by n ** -_FORESIGHT
_PLAYOUT_WIN = 0.4
_ALL_HOME = {Scoring.STANDARD: 0.05, Scoring.VEGAS: 0.5}
# Penalties. A probe knows the next card, so it underrates the risk of moving before that shows.
_PER_COMMITMENT = 0.025
_PER_DRAW_PLAN = 0.005


def values_of(
    plans: Sequence[Plan], sight: Sight, trials: Trials, samples: range
) -> NDArray[np.float64]:
    """A row for each plan, and a column for each sample."""
    if sight.rules.max_recycles is not None and UNSEEN in sight.board.stock:
        # Playouts only: the difficulty here is the unknown next card, which a probe would know.
        charges = [_PER_DRAW_PLAN * (plan.moves[-1] == DRAW) for plan in plans]
        playouts = trials.play_blind(plans, range(2 * samples.start, 2 * samples.stop))
        values = playouts.reshape(len(plans), -1, 2).mean(axis=2) / len(CARDS)
    else:
        charges = [_PER_COMMITMENT * plan.commitments for plan in plans]
        dives, sent_home = trials.probe(plans, samples), trials.play_blind(plans, samples)
        certainty = 1 if trials.is_exact else 0
        values = (
            (dives > 0) * (certainty + _PROBE_WIN * np.maximum(dives, 1) ** -_FORESIGHT)
            + (sent_home == len(CARDS)) * _PLAYOUT_WIN
            + sent_home / len(CARDS) * _ALL_HOME[sight.rules.scoring]
        )
    return np.asarray(values - np.array(charges)[:, None])
