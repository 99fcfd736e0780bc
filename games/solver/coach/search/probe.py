"""A small search, for thousands of shuffles a second. It finds wins, and proves no losses.

It dives like the solver's search, but makes a node's next child only when it comes back to it, and
keeps only a hash of each position. The fewer dives a win takes, the less foresight it needs.
"""

from typing import NamedTuple

import numpy as np

from games.engine import CARDS
from games.solver.coach.search.ordering import best_move
from games.solver.compiling import Numbers, inlined
from games.solver.hashing import scramble
from games.solver.masks import ALL, count, index, lowest
from games.solver.position import Layout, Position, play, rewound
from games.solver.pruning import after_forced_moves, moves_worth_trying
from games.solver.relaxed import is_hopeless


class Scratch(NamedTuple):
    nodes: Numbers  # each a position, its untried moves (two masks), and the node below it
    tops: Numbers  # for each stage, the node on top of its stack, or 0
    visited: Numbers  # hashes, by linear probing


def scratch_for(nodes: int) -> Scratch:
    shapes = (nodes + 1, len(Position._fields) + 3), len(CARDS) + 1, 2 << nodes.bit_length()
    return Scratch(*(np.empty(shape, np.int64) for shape in shapes))


@inlined
def probe(layout: Layout, position: Position, scratch: Scratch) -> int:
    """Returns the dives that it took to win, or 0."""
    nodes, tops, visited = scratch
    for slot in range(len(visited)):
        visited[slot] = 0
    if is_hopeless(layout, position):
        return 0
    dives, size = 1, 0
    stage, waiting = -1, 0  # `waiting` has a bit for each stage whose stack holds a node
    is_new_dive = False
    while size < len(nodes) - 1:
        position = after_forced_moves(layout, position)
        if position.home == ALL:
            return dives
        to_home = to_tableau = 0
        if _visit(visited, rewound(layout, position)):
            size += 1
            if not (is_new_dive and is_hopeless(layout, position)):
                to_home, to_tableau = moves_worth_trying(layout, position)

        node, is_new_dive = size, to_home | to_tableau == 0
        if is_new_dive:
            if not waiting:
                break
            later = waiting >> stage + 1 << stage + 1
            stage = index(lowest(later if later else waiting))  # round robin
            node, dives = tops[stage], dives + 1
            row = nodes[node]
            position = Position(row[0], row[1], row[2], row[3], row[4], row[5], row[6])
            to_home, to_tableau, tops[stage] = row[7], row[8], row[9]
            waiting ^= (tops[stage] == 0) << stage

        move = best_move(layout, position, to_home, to_tableau)
        if move > ALL:
            to_home ^= move & ALL
        else:
            to_tableau ^= move
        if to_home | to_tableau:
            row, own = nodes[node], count(position.stock | position.down | position.bases)
            row[0], row[1], row[2], row[3], row[4], row[5], row[6] = position
            row[7], row[8], row[9] = to_home, to_tableau, tops[own] * (waiting >> own & 1)
            tops[own], waiting = node, waiting | 1 << own
        position = play(layout, position, move)
    return 0


@inlined
def _visit(visited: Numbers, position: Position) -> bool:
    """Marks a position, and says whether it is new."""
    home, stock, down, bases, _, waste, recycles = position
    code = scramble(home | waste << 52 | recycles << 58, stock | down | bases) | 1
    slot = code >> 20 & len(visited) - 1
    while visited[slot]:
        if visited[slot] == code:
            return False
        slot = slot + 1 & len(visited) - 1
    visited[slot] = code
    return True
