"""Chooses a plan, by successive halving: each round tries the plans that are left on fresh
shuffles, and drops the worse half."""

import numpy as np

from games.engine import Sight
from games.solver.coach.findings import FULL_EFFORT, Effort
from games.solver.coach.plans import Plan, plans_from
from games.solver.coach.trials import Trials
from games.solver.coach.values import values_of
from games.solver.judgement import DRAW
from games.solver.masks import ALL, KINGS, twins
from games.solver.position import draws_to, encode, needs_recycle, place_in_stock, play

# Costs, as a share of a win. They are small enough only to break a near tie.
_PER_DRAW = 0.0005
_PER_POINT = 0.0001

_CLEAR_LEAD = 2.5  # in standard errors; a plan this far behind is dropped at once
_FINALISTS = 3
_ROUNDS = 5


def best_plan(sight: Sight, effort: Effort = FULL_EFFORT, may_look: bool = True) -> Plan | None:
    """Without `may_look`, a plan that only shows more of the stock is a last resort."""
    plans = plans_from(sight, effort.plans)
    if not may_look:
        plans = [plan for plan in plans if plan.moves[-1] != DRAW] or plans
    if sight.rules.max_recycles is None and any(plan.moves[-1] == DRAW for plan in plans):
        return _on_the_first_pass(sight, plans)
    if len(plans) <= 1:
        return next(iter(plans), None)
    finalists = _halve(sight, plans, effort)
    # Draws are charged only here, so that drawing towards a plan's card only widens its lead.
    return max(finalists, key=lambda plan: finalists[plan] - _cost_of_draws(sight, plan))


def _on_the_first_pass(sight: Sight, plans: list[Plan]) -> Plan:
    """With unlimited recycles, going through the stock risks nothing. In draw 1 that is long
    and costs points, so a base moves first unless its twin, also a base, wants that place."""
    free = [plan for plan in plans if not plan.commitments]
    for plan in free if sight.rules.draw == 1 else ():
        move = plan.moves[-1]
        if 0 < move <= ALL and not move & KINGS and not twins(move) & plan.before_last.bases:
            return plan
    return next(plan for plan in free if plan.moves[-1] == DRAW)


def _halve(sight: Sight, plans: list[Plan], effort: Effort) -> dict[Plan, float]:
    """The plans that last to the end, with their values."""
    trials, values = Trials(sight, effort.nodes), np.empty((len(plans), 0))
    for _ in range(_ROUNDS):
        done = values.shape[1]
        more = max(1, effort.probes // max(len(plans), _FINALISTS))
        values = np.hstack([values, values_of(plans, sight, trials, range(done, done + more))])

        means, size = values.mean(axis=1), values.shape[1]
        order = np.argsort(-means, kind="stable")
        # The added 0.25 keeps a few samples that happen to agree from looking certain.
        spread = np.sqrt((values - values[order[0]]).var(axis=1) * size + 0.25)
        is_close = means[order[0]] - means <= _CLEAR_LEAD * spread / size
        kept = order[is_close[order]][: max(_FINALISTS, (len(plans) + 1) // 2)]
        plans, values = [plans[index] for index in kept], values[kept]
        if len(plans) == 1 or trials.is_exact or not np.ptp(values, axis=1).any():
            break
    return dict(zip(plans, values.mean(axis=1).tolist(), strict=True))


def _cost_of_draws(sight: Sight, plan: Plan) -> float:
    layout, position = encode(sight.filled(), sight.rules)
    cost, recycles = 0.0, sight.board.recycles
    for move in plan.moves:
        if move == DRAW:
            break
        if (card := move & ALL) & position.stock:
            cost += _PER_DRAW * draws_to(layout, position, card)
            if needs_recycle(layout, position, place_in_stock(layout, position.stock, card)):
                cost -= _PER_POINT * sight.rules.recycle_points(recycles)
                recycles += 1
        position = play(layout, position, move)
    return cost
