"""Tries plans on shuffles of the unseen cards. Every plan gets the same shuffles (common random
numbers), so that they differ by their merit and not by their luck."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine import CARDS, Sight
from games.solver.coach.findings import Effort
from games.solver.coach.search.listing import after_last
from games.solver.coach.search.network import outlook_of
from games.solver.coach.search.plans import Plan, planner_for
from games.solver.coach.search.probe import Scratch, probe, scratch_for
from games.solver.coach.search.quick import VALUE, WIN, Planner, best_of, still_unseen, value_plans
from games.solver.coach.search.shuffles import Hidden, hidden_in, shuffle
from games.solver.compiling import Numbers, compiled, inlined
from games.solver.masks import count
from games.solver.position import Layout, Position, encode

_NODES_WITH_NOTHING_HIDDEN = 20_000
NODES_AHEAD, PLANS_AHEAD = 1000, 32
_FORESIGHT = 0.25  # a win that took n dives is weighted by n ** -_FORESIGHT
_SEEDS = 1 << 40
_CARDS = len(CARDS)


class Evidence(NamedTuple):
    """About the position after a plan. Each is a mean over shuffles."""

    now: float  # the network's chance
    ahead: float  # its chance after the best plan that the new card allows
    points: float  # the rest of that plan's value
    found: float  # whether a probe, which sees every card, finds a win
    found_easily: float  # the same, discounted by the foresight that the win needed


def is_exact(sight: Sight) -> bool:
    """Whether the unseen cards can lie in only one way."""
    return len(sight.unseen) <= 1


def evidence_for(
    plans: Sequence[Plan], sight: Sight, effort: Effort, seed: int = 0
) -> list[Evidence]:
    if is_exact(sight):
        effort = effort._replace(probes=1, nodes=_NODES_WITH_NOTHING_HIDDEN)
    layout, _ = encode(sight.filled(), sight.rules)
    ends = np.array([(*plan.before_last, plan.moves[-1]) for plan in plans], np.int64)
    planner, scratch = (
        planner_for(sight.rules, NODES_AHEAD, PLANS_AHEAD),
        scratch_for(effort.nodes),
    )
    means = np.zeros((len(plans), len(Evidence._fields)))
    _try(layout, hidden_in(sight), ends, seed % _SEEDS, effort.probes, planner, scratch, means)
    return [Evidence(*row) for row in means.tolist()]


@compiled
def _try(
    blank: Layout,
    hidden: Hidden,
    ends: Numbers,
    seed: int,
    probes: int,
    planner: Planner,
    scratch: Scratch,
    means: NDArray[np.float64],
) -> None:
    # In one block of shuffles each unseen card turns up once, so looking ahead needs no more.
    unseen, block = hidden.unseen, max(1, len(hidden.cards))
    for sample in range(max(block, probes)):
        layout, in_stock = shuffle(blank, hidden, seed * max(1, probes) * block + sample)
        for plan in range(len(ends)):
            position, row = _after(layout, ends[plan], unseen, in_stock), means[plan]
            if sample == 0:
                row[0] = outlook_of(
                    planner.network, layout, position, unseen, planner.activations
                ).win
            if sample < block:
                win, value = _ahead(layout, position, unseen, planner, scratch)
                row[1] += win / block
                row[2] += (value - win) / block
            dives = probe(layout, position, scratch) if sample < probes else 0
            if dives:
                row[3] += 1 / probes
                row[4] += dives**-_FORESIGHT / probes


@inlined
def _after(layout: Layout, end: Numbers, unseen: int, in_stock: int) -> Position:
    """The position after a plan, with the unseen cards where this shuffle has put them."""
    stock, down = end[1] & ~unseen | in_stock, end[2] & ~unseen | unseen ^ in_stock
    position = Position(end[0], stock, down, end[3], end[4], end[5], end[6])
    return after_last(layout, position, unseen, end[7])


@inlined
def _ahead(
    layout: Layout, position: Position, unseen: int, planner: Planner, scratch: Scratch
) -> tuple[float, float]:
    """The chance and the value of the quick coach's next plan."""
    unseen = still_unseen(layout, position, unseen)
    if position.down | unseen:
        # With no noise any seed will do, and for a constant Numba would compile a second copy.
        found = value_plans(layout, position, unseen, planner, 0.0, seed=unseen)
        if found:
            row = planner.values[best_of(planner, found)]
            return row[WIN], row[VALUE]
    elif probe(layout, position, scratch):
        return 1.0, 1 + planner.prices.card * _CARDS
    return 0.0, planner.prices.card * count(position.home)
