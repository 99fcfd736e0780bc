"""The chance: how often the coach goes on to win. It is a logistic regression on the evidence of
the trials, which `scripts/train_coach/` fits to the coach's own games."""

import json
from functools import cache
from math import exp, log

from games.engine import UNSEEN, Rules, Scoring, Sight
from games.solver.coach.search.network import WEIGHTS, name_for
from games.solver.coach.search.trials import Evidence, is_exact

_FACE_DOWN, _IN_STOCK = 21, 24  # at the deal


def chance_from(evidence: Evidence, sight: Sight) -> float:
    if is_exact(sight):
        return evidence.found
    if not sight.board.face_down and sight.rules.draw == 1 and sight.rules.max_recycles is None:
        return 1  # every card can then be reached when it is needed
    terms = zip(coefficients(options_name(sight.rules)), inputs(evidence, sight), strict=True)
    return 1 / (1 + exp(-sum(weight * term for weight, term in terms)))


def inputs(evidence: Evidence, sight: Sight) -> list[float]:
    """A probe's foresight is worth more the more is hidden, so its weight depends on that."""
    now, ahead = _log_odds(evidence.now, 0.001), _log_odds(evidence.ahead, 0.001)
    found, easily = _log_odds(evidence.found, 0.01), _log_odds(evidence.found_easily, 0.01)
    down, stock = sight.board.face_down / _FACE_DOWN, sight.board.stock.count(UNSEEN) / _IN_STOCK
    gap = easily - ahead
    return [1, now, ahead, found, easily, down, stock, down * gap, stock * gap]


def options_name(rules: Rules) -> str:
    """Vegas shares a network with the other limits on recycles, and has its own coefficients."""
    is_vegas = rules.scoring == Scoring.VEGAS and rules.has_default_recycles
    return f"draw-{rules.draw}-vegas" if is_vegas else name_for(rules)


@cache
def coefficients(name: str) -> list[float]:
    weights: list[float] = json.loads((WEIGHTS / f"{name}.json").read_text())
    return weights


def _log_odds(share: float, margin: float) -> float:
    return log((share + margin) / (1 - share + margin))
