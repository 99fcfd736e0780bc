"""Shortens a winning line by simulated annealing.

A trial mutates the line: it deletes a move, reorders one, or inserts a play from the stock. The
result is a plan, which is repaired as it is played: a move that is not yet legal is deferred until
it is, and one that never becomes legal is dropped. So the moves that depend on the mutated one are
delayed or dropped with it.
"""

from time import perf_counter

import numpy as np

from games.engine import Board, Rules
from games.solver.compiling import Numbers, compiled, inlined
from games.solver.crossings import Pairing, covered, pairing_after, pairing_on
from games.solver.hashing import scramble
from games.solver.masks import ALL, lowest
from games.solver.position import (
    HOME,
    Layout,
    Position,
    draws_to,
    encode,
    is_within_reach,
    legal_moves,
    needs_recycle,
    place_in_stock,
    play,
    take_move,
)
from games.solver.pruning import safe_cards

_ROUNDS = 40
_TRIALS_PER_ROUND = 400
_START_TEMPERATURE = 1.0  # a trial this many moves longer is accepted with probability 1/e
_RECYCLE_COST = 12  # in moves, on top of its draws: a recycle may cost the player points
_LOST = 1 << 30  # the cost of a plan that does not win
_SPARE = 64  # room for a line to grow


def shortened(board: Board, rules: Rules, line: list[int], deadline: float) -> list[int]:
    """The best line found by the deadline, which is a time on `perf_counter`."""
    layout, start = encode(board, rules)
    pairing = pairing_on(board)
    # Four zero-terminated lines: the best, the current, a mutated plan, and that plan as played.
    lines = np.zeros((4, len(line) + _SPARE), np.int64)
    lines[:2, : len(line)] = line
    costs = np.full(2, _LOST, np.int64)
    began = now = perf_counter()
    for number in range(_ROUNDS):
        if now >= deadline:
            break
        cooled = max(number / _ROUNDS, (now - began) / (deadline - began))
        _anneal(layout, start, pairing, lines, costs, number, _START_TEMPERATURE * (1 - cooled))
        now = perf_counter()
    best: list[int] = lines[0].tolist()
    return best[: best.index(0)]


@compiled
def _anneal(
    layout: Layout,
    start: Position,
    pairing: Pairing,
    lines: Numbers,
    costs: Numbers,
    seed: int,
    temperature: float,
) -> None:
    best, current, plan, trial = lines[0], lines[1], lines[2], lines[3]
    for number in range(_TRIALS_PER_ROUND):
        bits = scramble(seed, number)
        _mutate(layout, current, plan, bits)
        cost = _play_plan(layout, start, pairing, plan, trial)
        slack = -temperature * np.log((1 + (bits >> 48)) / (1 << 15))
        if cost < _LOST and cost <= costs[1] + slack:
            costs[1] = cost
            _copy(trial, current)
            if cost < costs[0]:
                costs[0] = cost
                _copy(trial, best)


@inlined
def _mutate(layout: Layout, line: Numbers, plan: Numbers, bits: int) -> None:
    length = _copy(line, plan)
    kind, source, target = bits & 7, (bits >> 4 & 0xFFFF) % length, (bits >> 20 & 0xFFFF) % length
    if kind == 0 and len(layout.order):
        plan[length], plan[length + 1] = layout.order[(bits >> 36 & 0xFFF) % len(layout.order)], 0
        source = length
    elif kind <= 2:
        target = length  # moving it past the terminating 0 deletes it
    move = plan[source]
    direction = 1 if target > source else -1
    for place in range(source, target, direction):
        plan[place] = plan[place + direction]
    plan[target] = move


@inlined
def _play_plan(
    layout: Layout, position: Position, pairing: Pairing, plan: Numbers, line: Numbers
) -> int:
    """Writes the moves made to `line`. Returns their cost, or _LOST if they do not win."""
    pending_home = pending_tableau = cost = read = written = 0
    while position.home != ALL:
        in_hand = _reachable_among(layout, position, pending_home | pending_tableau)
        to_home, to_tableau = legal_moves(layout, position, in_hand)
        # People send a safe card home at once.
        safe = (
            safe_cards(position.home, layout.allows_take_backs)
            & ~covered(position, pairing)
            & ~position.stock
        )
        move, _, _ = take_move(to_home & (pending_home | safe), to_tableau & pending_tableau)
        card = move & ALL
        if not move:
            if not plan[read]:
                return _LOST
            if plan[read] & HOME:
                pending_home |= plan[read] & ALL & ~position.home
            else:
                pending_tableau |= plan[read] & ~position.placed & ~(position.home & safe)
            read += 1
            continue
        if written == len(line) - 2:
            return _LOST
        line[written], written = move, written + 1
        pending_home &= ~(card * (move & HOME != 0))
        pending_tableau &= ~card
        cost += _cost(layout, position, move, pairing)
        position = play(layout, position, move)
        pairing = pairing_after(position, pairing)
    line[written] = 0
    return cost


@inlined
def _reachable_among(layout: Layout, position: Position, cards: int) -> int:
    """Those of `cards` that draws can reach. Faster than `within_reach` for a few cards."""
    cards = rest = cards & position.stock
    while rest:
        if not is_within_reach(layout, position, lowest(rest)):
            cards ^= lowest(rest)
        rest &= rest - 1
    return cards


@inlined
def _cost(layout: Layout, position: Position, move: int, pairing: Pairing) -> int:
    card = move & ALL
    if not card & position.stock:
        return 2 if move & HOME and card & covered(position, pairing) else 1
    recycles = needs_recycle(layout, position, place_in_stock(layout, position.stock, card))
    return 1 + draws_to(layout, position, card) + _RECYCLE_COST * recycles


@inlined
def _copy(source: Numbers, target: Numbers) -> int:
    length = 0
    while source[length]:
        target[length] = source[length]
        length += 1
    target[length] = 0
    return length
