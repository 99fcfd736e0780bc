"""A quick player for the coach's playouts when recycles are unlimited. It knows the stock, but not
what is face down, and leaves a card in the stock until that helps to turn one over.

It finds a route off its column for each base, and takes the first step of the best route. The
weights were tuned by an evolution strategy, for the win rate.
"""

from games.solver.compiling import inlined
from games.solver.judgement import GIVE_UP, choose
from games.solver.masks import ALL, KINGS, before, children, count, index, lowest, parents, twins
from games.solver.position import HOME, Layout, Position, legal_moves, play, uncovered, within_reach
from games.solver.pruning import after_forced_moves

_NO_ROUTE = -1_000_000


@inlined
def patient_playout(layout: Layout, position: Position, seed: int) -> int:
    """The cards that end up home."""
    while True:
        position = after_forced_moves(layout, position)
        move = _move_to_turn_a_card(layout, position)
        if move == GIVE_UP:
            move = choose(layout, position, ALL, seed)
        if move == GIVE_UP:
            return position.home
        position = play(layout, position, move)


@inlined
def _move_to_turn_a_card(layout: Layout, position: Position) -> int:
    to_home, to_tableau = legal_moves(layout, position, within_reach(layout, position))
    best, best_value, bases = GIVE_UP, _NO_ROUTE, position.bases
    while bases:
        base = lowest(bases)
        bases ^= base
        depth = layout.depth[index(base)]
        worth = 85 * depth - 3 * (index(base) >> 2)
        if depth == 0:  # an empty column is of use only to a King
            worth += -235 + 300 * (position.bases & KINGS != 0) + 70 * (position.stock & KINGS != 0)
        for move, cost in (
            _tableau_route(position, base, to_home, to_tableau),
            _foundation_route(position, base, to_home),
        ):
            if move != GIVE_UP and worth - cost > best_value:
                best, best_value = move, worth - cost
    return best


@inlined
def _tableau_route(position: Position, base: int, to_home: int, to_tableau: int) -> tuple[int, int]:
    """The first move and the cost of building down to the base with stock cards. A place costs
    more if a twin that is still in a pile may need it."""
    piled = position.down | position.bases
    cards, cost = base, 60 * (twins(base) & piled != 0)
    while cards:
        if cards & to_tableau:
            return lowest(cards & to_tableau), cost
        in_the_way = twins(cards) & position.placed & to_home
        if in_the_way:
            return lowest(in_the_way) | HOME, cost
        cards = parents(cards) & position.stock
        cost += 25 + 25 * (count(cards) == 1) + 120 * (twins(cards) & piled != 0)
    return GIVE_UP, 0


@inlined
def _foundation_route(position: Position, base: int, to_home: int) -> tuple[int, int]:
    """The same for building up to it at home. A card costs more if one may need to lie on it."""
    free = uncovered(position.bases | position.placed, position.placed)
    card, cost = base & free, 80
    while card:
        if card & to_home:
            return card | HOME, cost
        card = before(card) & (position.stock | free & position.placed)
        cost += 30 + 75 * (children(card) & (position.down | position.bases) != 0)
    return GIVE_UP, 0
