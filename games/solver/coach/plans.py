"""Lists plans: sequences of moves with seen cards, whose last move shows a new one.

The coach chooses between plans rather than moves, because a search that sees every card likes to
put off turning one, and a real player cannot. When nothing is left to turn, a plan ends with a play
from the stock instead.
"""

from typing import NamedTuple

import numpy as np

from games.engine import UNSEEN, Sight
from games.solver.compiling import Numbers, compiled, inlined
from games.solver.judgement import DRAW
from games.solver.masks import ALL, index, mask_of
from games.solver.position import (
    Layout,
    Position,
    encode,
    has_free_stock,
    legal_moves,
    play,
    rewound,
    take_move,
    within_reach,
)
from games.solver.pruning import forced_move, moves_worth_trying, safe_cards
from games.solver.tree import ROOT, Tree, add, new_tree, position_at, room

_MOST_NODES = 2000
# Only a player who is going round in circles takes this many cards back. Then the coach takes no
# more, so that following its advice always comes to an end.
_MOST_TAKE_BACKS = 8
_FIELDS = len(Position._fields)


class Plan(NamedTuple):
    moves: tuple[int, ...]  # the last may be DRAW: draw until a new card shows
    before_last: Position
    commitments: int  # its moves before the last, less those that send a safe card home


def plans_from(sight: Sight, most: int) -> list[Plan]:
    """Up to `most` plans, the shortest first."""
    board = sight.filled()
    layout, whole = encode(board, sight.rules)
    if sight.take_backs >= _MOST_TAKE_BACKS:
        layout = layout._replace(allows_take_backs=False)
    if UNSEEN not in sight.board.stock:
        # Rewound, so that the list stays the same while the player draws towards a plan's card.
        start = rewound(layout, whole)
        return _plans(layout, start, 0, most) or _scoring_moves(layout, start)

    # Plan as if this were the last pass, and the stock ended before the first draw of a new card.
    beyond = mask_of(board.stock[sight.board.stock.index(UNSEEN) // layout.draw * layout.draw :])
    start = whole._replace(stock=whole.stock ^ beyond, recycles=0)
    plans = []
    for plan in _plans(layout._replace(limits_recycles=True), start, beyond, most):
        end = plan.before_last
        waste = end.stock.bit_count() if plan.moves[-1] == DRAW else end.waste
        end = end._replace(stock=end.stock | beyond, waste=waste, recycles=whole.recycles)
        plans.append(plan._replace(before_last=end))
    return plans


def _plans(layout: Layout, start: Position, beyond: int, most: int) -> list[Plan]:
    tree, steps = new_tree(_MOST_NODES), np.zeros((_MOST_NODES, 2), np.int64)
    ends = np.empty((most, _FIELDS + 2), np.int64)
    plans = []
    for *fields, node, last in ends[: _search(layout, start, beyond, tree, steps, ends)].tolist():
        moves, commitments = [last], int(steps[node, 1])
        while node != ROOT:
            moves.append(int(steps[node, 0]))
            node = tree.earlier[node]
        plans.append(Plan(tuple(moves[::-1]), Position(*fields), commitments))
    return plans


def _scoring_moves(layout: Layout, position: Position) -> list[Plan]:
    """When no card can be turned: each move home or from the stock, as a plan of its own."""
    to_home, to_tableau = legal_moves(layout, position, int(within_reach(layout, position)))
    to_tableau &= position.stock
    plans = []
    while to_home | to_tableau:
        move, to_home, to_tableau = take_move(to_home, to_tableau)
        plans.append(Plan((move,), position, 0))
    return plans


@compiled
def _search(
    layout: Layout, start: Position, beyond: int, tree: Tree, steps: Numbers, ends: Numbers
) -> int:
    """Breadth-first search. `steps` gets each node's move and commitments. `ends` gets each plan's
    position and node before its last move, and that move. Returns the number of plans."""
    found, node = 0, add(layout, tree, start, 0)
    while node < tree.size[0] and found < len(ends):
        home, stock, down, bases, placed, waste, recycles = position_at(layout, tree, start, node)
        placed &= ~beyond
        position = Position(home, stock, down, bases, placed, waste, recycles)
        # A safe card in a free stock can wait: fetching it now would cost draws and points.
        at_hand = 0 if has_free_stock(layout) else stock
        forced = forced_move(layout, Position(home, at_hand, down, bases, placed, waste, recycles))
        to_home, to_tableau = (forced & ALL, 0) if forced else moves_worth_trying(layout, position)
        if beyond and not forced:
            found = _record(ends, found, position, node, DRAW)
        while to_home | to_tableau:
            move, to_home, to_tableau = take_move(to_home, to_tableau)
            card = move & ALL
            turns_a_card = card & bases != 0 and layout.under[index(card)] != 0
            if turns_a_card or (card & stock != 0 and down | beyond == 0):
                found = _record(ends, found, position, node, move)
            elif room(tree):
                is_safe = move > ALL and card & safe_cards(home, layout.allows_take_backs) != 0
                is_free = forced != 0 or (is_safe and layout.draw == 1 and at_hand == 0)
                new = add(layout, tree, play(layout, position, move), node)
                steps[new, 0], steps[new, 1] = move, steps[node, 1] + (not is_free)
        node += 1
    return found


@inlined
def _record(ends: Numbers, found: int, position: Position, node: int, last: int) -> int:
    if found == len(ends):
        return found
    for field in range(_FIELDS):
        ends[found, field] = position[field]
    ends[found, _FIELDS], ends[found, _FIELDS + 1] = node, last
    return found + 1
