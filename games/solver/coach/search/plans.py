"""The plans from a sight, as Python objects. `listing.py` finds them."""

from typing import NamedTuple

import numpy as np

from games.engine import CardMove, Move, Rules, Sight
from games.solver.coach.search.listing import MOVE, Listing, best_scoring, position_of
from games.solver.coach.search.network import name_for, network_named
from games.solver.coach.search.quick import COST, VALUE, Planner, new_planner, value_plans
from games.solver.judgement import DRAW
from games.solver.masks import MASK, mask_of
from games.solver.position import HOME, Layout, Position, encode, rewound
from games.solver.tree import ROOT

_MOST_NODES = 30_000
_MOST_PLANS = 2000
# Only a player who is going round in circles takes this many cards back. Then the coach takes no
# more, so that following its advice always comes to an end.
_MOST_TAKE_BACKS = 8


class Plan(NamedTuple):
    moves: tuple[int, ...]  # the last may be DRAW: draw until a new card shows
    before_last: Position
    value: float = 0  # by the network
    cost: float = 0  # of its own moves


def planner_for(rules: Rules, nodes: int = _MOST_NODES, plans: int = _MOST_PLANS) -> Planner:
    return new_planner(network_named(name_for(rules)), rules, nodes, plans)


def noise_for(rules: Rules, noise: float) -> float:
    """With limited recycles a card passed may never come back, so less does the same harm."""
    return noise / (1 if rules.max_recycles is None else 10)


def plans_from(sight: Sight, most: int, noise: float = 0, seed: int = 0) -> list[Plan]:
    """Up to `most` plans, the network's favourite first."""
    (layout, start), planner = _encoded(sight), planner_for(sight.rules)
    noise = noise_for(sight.rules, noise)
    found = value_plans(layout, start, mask_of(sight.unseen), planner, noise, seed)
    listing, values, plans = planner.listing, planner.values[:found], []
    for plan in np.argsort(-values[:, VALUE], kind="stable")[:most]:
        node, last = listing.ends[plan].tolist()
        before = Position(*map(int, position_of(layout, listing, node)))
        value, cost = values[plan, [VALUE, COST]].tolist()
        plans.append(Plan((*_moves_to(node, listing), last), before, value, cost))
    return plans


def plan_of(move: Move, sight: Sight) -> Plan:
    """For a legal move that shows a card."""
    last = MASK[move.card] | HOME * (move.column is None) if isinstance(move, CardMove) else DRAW
    return Plan((last,), _encoded(sight)[1])


def scoring_moves(sight: Sight) -> tuple[int, ...]:
    """For a game that is lost: the moves that score the most, if any are worth their recycles."""
    planner = planner_for(sight.rules)
    node = best_scoring(*_encoded(sight), planner.listing, *planner.prices)
    return _moves_to(node, planner.listing)


def _encoded(sight: Sight) -> tuple[Layout, Position]:
    layout, position = encode(sight.filled(), sight.rules)
    if sight.take_backs >= _MOST_TAKE_BACKS:
        layout = layout._replace(allows_take_backs=False)
    # Which plans are listed depends a little on how far the stock has been drawn. So that this
    # cannot keep a player drawing for ever, after two idle passes it is left out of account.
    return layout, rewound(layout, position) if sight.is_circling else position


def _moves_to(node: int, listing: Listing) -> tuple[int, ...]:
    moves = []
    while node != ROOT:
        moves.append(int(listing.nodes[node, MOVE]))
        node = listing.tree.earlier[node]
    return tuple(moves[::-1])
