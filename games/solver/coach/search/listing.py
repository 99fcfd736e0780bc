"""Lists plans: sequences of moves with seen cards, whose last move shows a new one.

The coach chooses between plans rather than moves. The search is exact about the cards that it
knows, such as the order of a draw-3 stock, and leaves to the network only what it cannot know.
With nothing left to show, a plan ends with a play from the stock instead.
"""

from typing import NamedTuple

import numpy as np

from games.solver.compiling import Numbers, compiled, inlined
from games.solver.judgement import DRAW
from games.solver.masks import ALL, count
from games.solver.position import (
    Layout,
    Position,
    covering,
    drawn,
    draws_to,
    legal_moves,
    play,
    take_move,
    within_reach,
)
from games.solver.pruning import forced_move, moves_worth_trying
from games.solver.tree import ROOT, Tree, add, clear, new_tree, room

# A node's fields, after the seven of its Position: its MOVE; how many CHOICES (unforced moves),
# DRAWS and RECYCLES led to it; whether the last choice left the stock alone, and so _CAN_WAIT until
# after the next draw; and two masks, of the ways to turn a card that were _OFFERED a move sooner.
MOVE, CHOICES, DRAWS, RECYCLES, _CAN_WAIT, _OFFERED = range(7, 13)
_SPARE_RECYCLES = 24  # with no limit the search counts down from this, to prefer the cheaper way
_NODES_A_PLAN = 2  # once it has a plan, it expands only this many for each that it has room for


class Listing(NamedTuple):
    """A search tree, and the plans found in it."""

    tree: Tree
    nodes: Numbers
    ends: Numbers  # for each plan: its last node, and the move from there, which may be DRAW


def new_listing(nodes: int, plans: int) -> Listing:
    return Listing(
        new_tree(nodes), np.empty((nodes, _OFFERED + 2), np.int64), np.empty((plans, 2), np.int64)
    )


@compiled
def list_plans(layout: Layout, start: Position, unseen: int, listing: Listing) -> int:
    """Breadth-first search, so the shortest plans come first. Returns how many there are."""
    tree, nodes, ends = listing
    beyond = start.stock & unseen
    counting = _restart(layout, start, listing)
    pruning = counting if beyond else layout
    found, node, enough = 0, ROOT, _NODES_A_PLAN * len(ends)
    while node < tree.size[0] and found < len(ends) and not (found and node > enough):
        position = _position(nodes, node)
        # Until the stock has all shown, plan as if it ended here, and this were the last pass.
        home, stock, down, bases, placed, waste, recycles = position
        known = Position(home, stock ^ beyond, down, bases, placed, waste, recycles * (not beyond))
        forced = forced_move(counting, known)
        to_home, to_tableau = (forced & ALL, 0) if forced else moves_worth_trying(pruning, known)
        if node == ROOT and not forced:
            # A free stock's card can wait, but playing it in passing may save a recycle.
            this_pass = Position(home, stock ^ beyond, down, bases, placed, waste, 0)
            more_home, more_tableau = legal_moves(layout, known, within_reach(counting, this_pass))
            to_home, to_tableau = to_home | more_home & stock, to_tableau | more_tableau & stock

        turning = covering(layout, bases)
        turn_home, turn_tableau = to_home & turning, to_tableau & turning
        if beyond and not (forced | turn_home | turn_tableau | nodes[node, _CAN_WAIT]):
            found = _record(ends, found, node, DRAW)
        offered_home, offered_tableau = nodes[node, _OFFERED], nodes[node, _OFFERED + 1]
        to_home, to_tableau = to_home & ~offered_home, to_tableau & ~offered_tableau
        if forced:
            turn_home, turn_tableau = offered_home, offered_tableau
        while to_home | to_tableau:
            move, to_home, to_tableau = take_move(to_home, to_tableau)
            if move & turning or (move & stock and not down | beyond):
                found = _record(ends, found, node, move)
            else:  # if there is no new node, this writes to the unused node 0
                new = _add_child(counting, listing, node, move, forced == 0)
                nodes[new, _OFFERED], nodes[new, _OFFERED + 1] = turn_home, turn_tableau
        node += 1
    return found


@compiled
def best_scoring(
    layout: Layout, start: Position, listing: Listing, per_card: float, per_recycle: float
) -> int:
    """For a game that is lost: the node with the most points, which may be the root."""
    tree, nodes, _ = listing
    counting = _restart(layout, start, listing)
    best, most, node = ROOT, per_card * count(start.home), ROOT
    while node < tree.size[0]:
        position = _position(nodes, node)
        points = per_card * count(position.home) - per_recycle * nodes[node, RECYCLES]
        if points > most:
            best, most = node, points
        forced = forced_move(counting, position)
        to_home, to_tableau = legal_moves(counting, position, within_reach(counting, position))
        if forced:
            to_home, to_tableau = forced & ALL, 0
        to_tableau &= ~position.home
        while to_home | to_tableau:
            move, to_home, to_tableau = take_move(to_home, to_tableau)
            if not move & covering(layout, position.bases):
                _add_child(counting, listing, node, move, forced == 0)
        node += 1
    return best


@inlined
def position_of(layout: Layout, listing: Listing, node: int) -> Position:
    """A node's position, under the game's own rules."""
    home, stock, down, bases, placed, waste, recycles = _position(listing.nodes, node)
    return Position(
        home, stock, down, bases, placed, waste, recycles if layout.limits_recycles else 1
    )


@inlined
def after_last(layout: Layout, position: Position, unseen: int, last: int) -> Position:
    if last != DRAW:
        return play(layout, position, last)
    home, stock, down, bases, placed, _, recycles = position
    return drawn(
        layout, Position(home, stock, down, bases, placed, count(stock & ~unseen), recycles)
    )


@inlined
def _restart(layout: Layout, start: Position, listing: Listing) -> Layout:
    """Leaves only the root in the tree. Returns a layout under which moves count their recycles."""
    tree, nodes, _ = listing
    clear(tree)
    draw, stride, is_limited, allows_take_backs, kings, order, up_to, under, depth = layout
    counting = Layout(draw, stride, True, allows_take_backs, kings, order, up_to, under, depth)
    home, stock, down, bases, placed, waste, recycles = start
    root = Position(
        home, stock, down, bases, placed, waste, recycles if is_limited else _SPARE_RECYCLES
    )
    row = nodes[add(counting, tree, root, 0)]
    for field in range(len(row)):
        row[field] = 0
    row[0], row[1], row[2], row[3], row[4], row[5], row[6] = root
    return counting


@inlined
def _add_child(layout: Layout, listing: Listing, node: int, move: int, is_choice: bool) -> int:
    """Returns the new node, or 0 if the position is known or the tree is full."""
    tree, nodes, _ = listing
    position = _position(nodes, node)
    after = play(layout, position, move)
    new = add(layout, tree, after, node) if room(tree) else 0
    if new:
        draws = draws_to(layout, position, move & ALL) if move & position.stock else 0
        row = nodes[new]
        row[0], row[1], row[2], row[3], row[4], row[5], row[6] = after
        row[MOVE], row[CHOICES] = move, nodes[node, CHOICES] + is_choice
        row[_CAN_WAIT] = int(not move & position.stock) if is_choice else nodes[node, _CAN_WAIT]
        row[DRAWS], row[RECYCLES] = nodes[node, DRAWS] + draws, nodes[ROOT, 6] - after.recycles
    return int(new)


@inlined
def _position(nodes: Numbers, node: int) -> Position:
    row = nodes[node]
    return Position(row[0], row[1], row[2], row[3], row[4], row[5], row[6])


@inlined
def _record(ends: Numbers, found: int, node: int, last: int) -> int:
    if found == len(ends):
        return found
    ends[found, 0], ends[found, 1] = node, last
    return found + 1
