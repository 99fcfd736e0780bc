"""The order in which a probe tries moves.

The weights were tuned by an evolution strategy, so that a probe of a draw-3 deal wins as often as
it can within 100 nodes, and on its first dive.
"""

from games.solver.compiling import inlined
from games.solver.masks import ALL, KINGS, after, children, index, parents, twins
from games.solver.position import Layout, Position, next_home, place_in_stock, take_move, uncovered
from games.solver.pruning import safe_cards


@inlined
def best_move(layout: Layout, position: Position, to_home: int, to_tableau: int) -> int:
    free = uncovered(position.bases | position.placed, position.placed)
    wanted = parents(position.bases) & ~free  # each would give a base a place to go
    best, best_value = 0, -1_000_000
    while to_home | to_tableau:
        move, to_home, to_tableau = take_move(to_home, to_tableau)
        card = move & ALL
        if card & position.bases:
            value = _base_value(layout, position, move, free, wanted)
        elif card & position.stock:
            value = _stock_value(layout, position, move, wanted)
        elif move > ALL:
            value = 20 + 80 * _any(after(card) & position.bases)
        else:
            value = -30  # a take-back
        if value > best_value:
            best, best_value = move, value
    return best


@inlined
def _base_value(layout: Layout, position: Position, move: int, free: int, wanted: int) -> int:
    card = move & ALL
    rank, depth, turned = index(card) >> 2, layout.depth[index(card)], layout.under[index(card)]
    value = 110 + 48 * depth - 4 * rank
    value += 85 * _any(turned & (next_home(position.home) | children(free)))
    value += 85 * _any(turned & wanted)
    if depth == 0:  # an empty column is of use only to a King
        value += -95 + 65 * _any(position.bases & KINGS) + 115 * _any(position.stock & KINGS)
    if move > ALL:
        return int(value + 55 + 8 * rank)
    return int(value - 25 * _any(twins(card) & (position.down | position.bases)))


@inlined
def _stock_value(layout: Layout, position: Position, move: int, wanted: int) -> int:
    card, piled = move & ALL, position.down | position.bases
    rank = index(card) >> 2
    value = -2 * place_in_stock(layout, position.stock, card)
    if move > ALL:
        value += 130 * _any(card & safe_cards(position.home, layout.allows_take_backs))
        value += 58 * _any(after(card) & position.bases) - 62 * _any(children(card) & piled)
        return value + 115 - 2 * rank
    value += 146 * _any(card & wanted) + 62 * _any(card & parents(wanted & position.stock))
    value += 44 * _any(children(card) & position.stock) - 19 * _any(twins(card) & piled)
    return value + 62 + 8 * rank


@inlined
def _any(cards: int) -> bool:
    return cards != 0
