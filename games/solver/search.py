"""The search: repeated greedy depth-first dives, each from a node on the frontier.

Plain depth-first search can spend all its time below one early mistake. Here a dive follows the
best child until it reaches a dead end, and pushes the other children on the frontier: one stack
for each stage of the game. Dives start from the stacks in round-robin order. No node is expanded
twice and pruning never loses a win, so an empty frontier proves that there is none.
"""

from time import perf_counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine import CARDS
from games.solver.compiling import Numbers, compiled, inlined
from games.solver.masks import ALL, count, index
from games.solver.position import (
    HOME,
    Layout,
    Position,
    draws_to,
    legal_moves,
    play,
    take_move,
    within_reach,
)
from games.solver.pruning import after_forced_moves, forced_move, moves_worth_trying
from games.solver.relaxed import is_hopeless
from games.solver.tree import (
    MOST_NODES,
    ROOT,
    Tree,
    add,
    grown,
    new_tree,
    position_at,
    room,
    unmoved_at,
)
from games.solver.verdicts import Verdict

_STAGES = len(CARDS) + 1  # a node's stage is its number of cards not yet moved
_MOST_MOVES = len(CARDS) + 4  # from one position
_STEPS_PER_CALL = 1000  # nodes expanded between deadline checks: about a millisecond
_EXHAUSTED, _PAUSED, _FULL = 0, -1, -2


class _Stacks(NamedTuple):
    """The frontier, as one linked list of nodes for each stage."""

    tops: Numbers  # for each stage, the node on top of its stack, or 0
    below: NDArray[np.int32]  # for each node, the next one down its stack


def _stacks_for(tree: Tree) -> _Stacks:
    return _Stacks(np.zeros(_STAGES, np.int64), np.empty(len(tree.keys), np.int32))


class Search:
    """A search that can be paused and resumed."""

    def __init__(self, layout: Layout, start: Position) -> None:
        self._layout, self._start = layout, start
        self._tree = new_tree()
        self._stacks = _stacks_for(self._tree)
        self._won_at = 0
        self.verdict = Verdict.UNKNOWN

    @property
    def nodes(self) -> int:
        return int(self._tree.size[0]) - ROOT

    def run(self, deadline: float, nodes: int = MOST_NODES) -> Verdict:
        """Searches until it has a verdict or `nodes` nodes, or `perf_counter` passes `deadline`."""
        while self.verdict is Verdict.UNKNOWN and self.nodes < nodes and perf_counter() < deadline:
            outcome = _advance(self._layout, self._start, self._tree, self._stacks)
            if outcome >= ROOT:
                self.verdict, self._won_at = Verdict.WINNABLE, outcome
            elif outcome == _EXHAUSTED:
                self.verdict = Verdict.UNWINNABLE
            elif outcome == _FULL:
                larger = grown(self._tree, deadline)
                if larger is None:
                    break
                tops, below = self._stacks
                self._tree, self._stacks = larger, _stacks_for(larger)
                self._stacks.tops[:], self._stacks.below[: len(below)] = tops, below
        return self.verdict

    @property
    def line(self) -> list[int]:
        """The moves that win, if the search has found any."""
        if not self._won_at:
            return []
        path = [self._won_at]
        while path[-1] != ROOT:
            path.append(int(self._tree.earlier[path[-1]]))
        # Upper bound: one move per node, plus one forced move per card and per take-back.
        line = np.empty(2 * len(path) + len(CARDS), np.int64)
        length = _replay_path(self._layout, self._start, self._tree, np.array(path[::-1]), line)
        return [int(move) for move in line[:length]]


@compiled
def _advance(layout: Layout, start: Position, tree: Tree, stacks: _Stacks) -> int:
    """Runs a batch of dives. Returns a winning node, or _EXHAUSTED, _PAUSED or _FULL."""
    if tree.size[0] == ROOT:
        _push(stacks, tree, add(layout, tree, after_forced_moves(layout, start), 0))
    steps = 0
    while steps < _STEPS_PER_CALL:
        steps_before = steps
        for stage in range(_STAGES):
            node = stacks.tops[stage]
            if node:
                stacks.tops[stage] = stacks.below[node]
            while node:
                position = position_at(layout, tree, start, node)
                if position.home == ALL:
                    return int(node)
                if room(tree) < _MOST_MOVES:
                    _push(stacks, tree, node)
                    return _FULL
                node = _expand(layout, tree, stacks, position, node)
                steps += 1
        if steps == steps_before:
            return _EXHAUSTED
    return _PAUSED


@inlined
def _expand(layout: Layout, tree: Tree, stacks: _Stacks, position: Position, node: int) -> int:
    """Adds a node's children. Returns the best new one, or 0, and pushes the rest on the stacks."""
    if is_hopeless(layout, position):
        return 0
    to_home, to_tableau = moves_worth_trying(layout, position)
    best = best_priority = 0
    while to_home | to_tableau:
        move, to_home, to_tableau = take_move(to_home, to_tableau)
        new = add(layout, tree, after_forced_moves(layout, play(layout, position, move)), node)
        if not new:
            continue
        priority = _priority(layout, position, move)
        if not best or priority > best_priority:
            best, new, best_priority = new, best, priority
        if new:
            _push(stacks, tree, new)
    return best


@inlined
def _priority(layout: Layout, position: Position, move: int) -> int:
    """Move ordering: bases (deepest pile first), tableau cards home, then the nearest in stock."""
    card = move & ALL
    if card & position.bases:
        return 100 + int(layout.depth[index(card)])
    if card & position.stock:
        return (30 if move & HOME else 20) - draws_to(layout, position, card)
    return 40 if move & HOME else 0


@inlined
def _push(stacks: _Stacks, tree: Tree, node: int) -> None:
    stage = count(unmoved_at(tree, node))
    stacks.below[node] = stacks.tops[stage]
    stacks.tops[stage] = node


@compiled
def _replay_path(layout: Layout, start: Position, tree: Tree, path: Numbers, line: Numbers) -> int:
    """Writes the moves along `path` to `line`, since nodes store none. Returns their number."""
    position, length = start, 0
    for node in path:
        goal = position_at(layout, tree, start, node)
        while position != goal:
            move = forced_move(layout, position) or _move_towards(layout, position, goal)
            position, line[length] = play(layout, position, move), move
            length += 1
    return length


@inlined
def _move_towards(layout: Layout, position: Position, goal: Position) -> int:
    to_home, to_tableau = legal_moves(layout, position, within_reach(layout, position))
    while to_home | to_tableau:
        move, to_home, to_tableau = take_move(to_home, to_tableau)
        if after_forced_moves(layout, play(layout, position, move)) == goal:
            return move
    raise AssertionError("No move joins two nodes of the tree.")
