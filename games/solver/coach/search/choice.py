"""Chooses a plan: the network makes a shortlist, and trials decide.

A plan's final value does not depend on its rivals, and drawing towards its card can only raise it.
So the advice holds while the player draws.
"""

from games.engine import Sight
from games.solver.coach.findings import Effort
from games.solver.coach.search.chance import chance_from
from games.solver.coach.search.plans import Plan, plans_from
from games.solver.coach.search.trials import evidence_for, is_exact

_CLEAR_LEAD = 0.08  # a plan that the network puts this far behind is not tried
_MOST_EXACT_PLANS = 32


def best_plan(sight: Sight, effort: Effort, seed: int = 0) -> Plan | None:
    """None if the game is lost, and no card is left that could be turned."""
    if is_exact(sight):
        return _winning_plan(sight, effort)
    plans = plans_from(sight, effort.plans, effort.noise, seed)
    plans = [plan for plan in plans if plan.value > plans[0].value - _CLEAR_LEAD]
    if len(plans) <= 1 or not effort.probes:
        return next(iter(plans), None)
    trials = zip(plans, evidence_for(plans, sight, effort, seed), strict=True)
    values = {plan: chance_from(each, sight) + each.points - plan.cost for plan, each in trials}
    return max(plans, key=values.__getitem__)


def _winning_plan(sight: Sight, effort: Effort) -> Plan | None:
    plans = plans_from(sight, _MOST_EXACT_PLANS)
    for plan in plans:
        if evidence_for([plan], sight, effort)[0].found:
            return plan
    return plans[0] if plans and (sight.board.face_down or sight.unseen) else None
