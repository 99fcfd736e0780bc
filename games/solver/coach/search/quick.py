"""The quick coach: it lists plans, and takes the one that the network values most."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine import CARDS, Rules, Scoring
from games.solver.coach.search.listing import (
    CHOICES,
    DRAWS,
    RECYCLES,
    Listing,
    after_last,
    list_plans,
    new_listing,
    position_of,
)
from games.solver.coach.search.network import (
    Activations,
    Network,
    Outlook,
    new_activations,
    outlook_of,
)
from games.solver.coach.search.probe import Scratch, probe
from games.solver.compiling import compiled, inlined
from games.solver.hashing import scramble
from games.solver.judgement import DRAW
from games.solver.masks import count
from games.solver.position import Layout, Position

# Values are in wins. So a draw-1 recycle is worth 0.025, and Vegas is played largely for money.
_PER_POINT = {Scoring.STANDARD: 0.00025, Scoring.VEGAS: 0.002}
# These settle near ties as a person would: sooner, and with a card rather than a draw.
_PER_CHOICE = 0.002
_PER_DRAW = 0.00015
_PER_LOOK = 0.002
# For any longer plan, when one move turns a card. What that card shows may change the plan.
_PER_DELAY = 0.03

VALUE, COST, WIN, HOME, MORE_RECYCLES = range(5)
_CARDS = len(CARDS)


class Prices(NamedTuple):
    card: float  # sent home
    recycle: float


class Planner(NamedTuple):
    """What the quick coach knows and wants, and room for its work."""

    network: Network
    prices: Prices
    listing: Listing
    activations: Activations
    # For each plan: its VALUE, net of the COST of its own moves; the chance of a WIN; the cards
    # expected HOME at the end; and the MORE_RECYCLES expected after it.
    values: NDArray[np.float64]


def prices_for(rules: Rules) -> Prices:
    point = _PER_POINT[rules.scoring]
    return Prices(point * rules.points.to_foundation, -point * rules.points.recycle)


def new_planner(network: Network, rules: Rules, nodes: int, plans: int) -> Planner:
    values = np.empty((plans, MORE_RECYCLES + 1))
    return Planner(network, prices_for(rules), new_listing(nodes, plans), new_activations(), values)


@compiled
def value_plans(
    layout: Layout, start: Position, unseen: int, planner: Planner, noise: float, seed: int
) -> int:
    """Lists the plans and fills in their values. Returns how many there are."""
    network, prices, listing, activations, values = planner
    nodes, ends = listing.nodes, listing.ends
    found = list_plans(layout, start, unseen, listing)
    can_turn = found > 0 and ends[0, 1] != DRAW and nodes[ends[0, 0], CHOICES] == 0
    for plan in range(found):
        node, last = ends[plan, 0], ends[plan, 1]
        before = position_of(layout, listing, node)
        after = after_last(layout, before, unseen, last)
        win, share, recycles = Outlook(0.0, 0.0, 0.0)
        if start.down | unseen:  # else only the cost matters, since a probe is then exact
            win, share, recycles = outlook_of(network, layout, after, unseen, activations)
        home = count(after.home) + share * (_CARDS - count(after.home))
        choices = nodes[node, CHOICES]
        cost = prices.recycle * nodes[node, RECYCLES] + _PER_DRAW * nodes[node, DRAWS]
        cost += _PER_CHOICE * choices + _PER_DELAY * (can_turn and choices > 0)
        cost += _PER_LOOK * (last == DRAW and not layout.limits_recycles)
        # A plan's noise stays the same while the player draws towards it.
        cost += noise * (scramble(scramble(before.home ^ seed, before.placed), last) % 1024) / 1024
        row = values[plan]
        row[VALUE] = win + prices.card * home - prices.recycle * recycles - cost
        row[COST], row[WIN], row[HOME], row[MORE_RECYCLES] = cost, win, home, recycles
    return found


@inlined
def best_of(planner: Planner, found: int) -> int:
    best = 0
    for plan in range(found):
        if planner.values[plan, VALUE] > planner.values[best, VALUE]:
            best = plan
    return best


@inlined
def after_plan(layout: Layout, unseen: int, listing: Listing, plan: int) -> Position:
    node, last = listing.ends[plan, 0], listing.ends[plan, 1]
    return after_last(layout, position_of(layout, listing, node), unseen, last)


@inlined
def still_unseen(layout: Layout, position: Position, unseen: int) -> int:
    """Leaves out the cards that a plan has just shown."""
    waste = position.waste
    for card in layout.order:
        if waste and card & position.stock:
            waste, unseen = waste - 1, unseen & ~card
    return unseen & (position.down | position.stock)


@compiled
def quick_game(
    layout: Layout, position: Position, planner: Planner, scratch: Scratch, noise: float, seed: int
) -> bool:
    """Plays from the deal, and says whether it won."""
    unseen = position.down | position.stock
    while unseen:
        found = value_plans(layout, position, unseen, planner, noise, seed)
        if not found:
            return False
        position = after_plan(layout, unseen, planner.listing, best_of(planner, found))
        unseen = still_unseen(layout, position, unseen)
    return probe(layout, position, scratch) > 0
