"""Turns the quick coach's games into examples, by temporal differences: Watkins's Q(lambda).

The position after a plan is taught a blend of the values of the best plans that came later, and of
the result. The blend stops at a random decision, since what follows it is not the coach's play.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine import CARDS
from games.solver.coach.search.features import MOST_ACTIVE, Rows, describe
from games.solver.coach.search.listing import RECYCLES, Listing, best_scoring, position_of
from games.solver.coach.search.probe import Scratch, probe
from games.solver.coach.search.quick import (
    HOME,
    MORE_RECYCLES,
    WIN,
    Planner,
    after_plan,
    best_of,
    still_unseen,
    value_plans,
)
from games.solver.compiling import Numbers, compiled, inlined
from games.solver.hashing import scramble
from games.solver.masks import count
from games.solver.position import (
    Layout,
    Position,
    covering,
    legal_moves,
    place_in_stock,
    play,
    take_move,
    within_reach,
)
from games.solver.tree import ROOT

_LAMBDA = 0.3
_MOST_DECISIONS = 46  # each but the last shows a card
_CARDS = len(CARDS)
# For each decision: the best plan's outlook, and then what the plan that was played did.
_BEST_WIN, _BEST_HOME, _BEST_RECYCLES, _IS_RANDOM, _HOME, _RECYCLES = range(6)


class Examples(NamedTuple):
    rows: Rows  # the features of the position after a plan
    sizes: Numbers  # how many of them
    targets: NDArray[np.float64]  # an Outlook for each
    decisions: NDArray[np.float64]  # room for one game's


def new_examples(games: int) -> Examples:
    size = games * _MOST_DECISIONS
    rows, sizes = np.empty((size, MOST_ACTIVE), np.int16), np.empty(size, np.int64)
    return Examples(rows, sizes, np.empty((size, 3)), np.empty((_MOST_DECISIONS, _RECYCLES + 1)))


@compiled
def record_game(
    layout: Layout,
    position: Position,
    planner: Planner,
    scratch: Scratch,
    examples: Examples,
    first: int,
    straying: float,
    seed: int,
) -> int:
    """Adds an example for each plan played, from index `first`. Returns the next free index."""
    listing, values = planner.listing, planner.values
    unseen, size = position.down | position.stock, 0
    while unseen:
        found = value_plans(layout, position, unseen, planner, 0.0, 0)
        if not found:
            break
        plan, decision = best_of(planner, found), examples.decisions[size]
        decision[_BEST_WIN], decision[_BEST_HOME] = values[plan, WIN], values[plan, HOME]
        decision[_BEST_RECYCLES] = values[plan, MORE_RECYCLES] + _recycles_in(plan, listing)
        seed = scramble(seed, size)
        decision[_IS_RANDOM] = seed % 10_000 < straying * 10_000
        if decision[_IS_RANDOM] and seed >> 20 & 1:
            plan = (seed >> 24) % found
        elif decision[_IS_RANDOM]:
            strayed = _strayed(layout, position, unseen, seed)
            found = value_plans(layout, strayed, unseen, planner, 0.0, 0)
            if not found:  # so stay on course
                found = value_plans(layout, position, unseen, planner, 0.0, 0)
            plan = best_of(planner, found)
        position, example = after_plan(layout, unseen, listing, plan), first + size
        places, rows = planner.activations.places, examples.rows[example]
        examples.sizes[example] = describe(layout, position, unseen, places, rows)
        decision[_HOME] = count(position.home)
        decision[_RECYCLES] = _recycles_in(plan, listing)
        unseen, size = still_unseen(layout, position, unseen), size + 1

    win, home, recycles = 1.0, float(_CARDS), 0.0
    if unseen or not probe(layout, position, scratch):
        win, (home, recycles) = 0.0, _scored(layout, position, planner)
    for number in range(size - 1, -1, -1):
        decision, target = examples.decisions[number], examples.targets[first + number]
        share = (home - decision[_HOME]) / max(1, _CARDS - decision[_HOME])
        target[0], target[1], target[2] = win, share, recycles
        kept = 0 if decision[_IS_RANDOM] else _LAMBDA
        win = kept * win + (1 - kept) * decision[_BEST_WIN]
        home = kept * home + (1 - kept) * decision[_BEST_HOME]
        recycles = kept * (recycles + decision[_RECYCLES]) + (1 - kept) * decision[_BEST_RECYCLES]
    return first + size


@inlined
def _recycles_in(plan: int, listing: Listing) -> int:
    return int(listing.nodes[listing.ends[plan, 0], RECYCLES])


@inlined
def _scored(layout: Layout, position: Position, planner: Planner) -> tuple[float, float]:
    """The cards home at the end of a lost game, and the recycles that it takes."""
    (per_card, per_recycle), listing = planner.prices, planner.listing
    node, recycles = 0, 0.0
    while node != ROOT:
        node = best_scoring(layout, position, listing, per_card, per_recycle)
        position = position_of(layout, listing, node)
        recycles += listing.nodes[node, RECYCLES]
    return float(count(position.home)), recycles


@inlined
def _strayed(layout: Layout, position: Position, unseen: int, seed: int) -> Position:
    """After a few random moves that show no card, to reach the positions that people do."""
    for _ in range(1 + (seed >> 24) % 4):
        in_hand = within_reach(layout, position) & ~unseen
        to_home, to_tableau = legal_moves(layout, position, in_hand)
        to_tableau &= ~position.home
        turning, chosen = covering(layout, position.bases), 0
        while to_home | to_tableau:
            move, to_home, to_tableau = take_move(to_home, to_tableau)
            card = move & position.stock
            is_past = card != 0 and place_in_stock(layout, position.stock, card) != position.waste
            shows_a_card = move & turning | is_past * (position.stock & unseen)
            if not shows_a_card and (not chosen or scramble(seed, move) > scramble(seed, chosen)):
                chosen = move
        if chosen:
            position = play(layout, position, chosen)
    return position
