"""The blind player's greedy heuristic: score each move, add noise, and take the best.

The noise is a hash of the seed and the move, so each seed is a slightly different player.

It cannot loop: it never takes a card back from a foundation, so every card move is progress, and
while it draws towards a card, that card's score only rises.
"""

from games.solver.compiling import compiled, inlined
from games.solver.hashing import scramble
from games.solver.masks import ALL, KINGS, index, parents
from games.solver.position import (
    HOME,
    Layout,
    Position,
    draws_to,
    legal_moves,
    needs_recycle,
    place_in_stock,
    play,
    take_move,
    within_reach,
)
from games.solver.pruning import safe_cards

GIVE_UP, DRAW = 0, -1

# Weights, tuned for the win rate over draw 1 and draw 3, in both standard and Vegas scoring.
_SAFE = 1200
_TURN_OVER = 360
_PER_CARD_UNDER = 100
_UNBLOCK = 520  # helps a base to move, or sends a safe stock card home
_STOCK_HOME = 290
_STOCK_BUILD = 390
_SEE_MORE = 210  # a draw that shows a new card
_NEUTRAL = 60  # a move with no immediate gain
_PER_DRAW = 80
_PER_RECYCLE = 100
NOISE = 256  # a seed adds less than this to a move's score
CARELESS = 4096  # so much noise that it plays whatever it sees
_WORST = -1_000_000


@compiled
def choose(layout: Layout, position: Position, seen: int, seed: int, noise: int = NOISE) -> int:
    """Returns a card move (which may need draws first), DRAW or GIVE_UP."""
    known = within_reach(layout, position) & seen
    to_home, to_tableau = legal_moves(layout, position, known)
    to_tableau &= ~position.home
    best, best_value = GIVE_UP, _WORST
    if position.stock & ~seen:
        best, best_value = DRAW, _SEE_MORE
    while to_home | to_tableau:
        move, to_home, to_tableau = take_move(to_home, to_tableau)
        value = _value(layout, position, known, move) + scramble(seed, move) % noise
        card = move & ALL
        if card & position.stock:
            place = place_in_stock(layout, position.stock, card)
            value -= _PER_DRAW * draws_to(layout, position, card)
            value -= _PER_RECYCLE * needs_recycle(layout, position, place)
        if value > best_value:
            best, best_value = move, value
    return best


@inlined
def _value(layout: Layout, position: Position, known: int, move: int) -> int:
    card = move & ALL
    if move & HOME and card & safe_cards(position.home, layout.allows_take_backs):
        return _UNBLOCK if card & position.stock else _SAFE
    if card & position.bases:
        depth = int(layout.depth[index(card)])
        # An empty column is of use only to a King.
        if depth or (position.bases | known) & KINGS:
            return _TURN_OVER + _PER_CARD_UNDER * depth
        return _NEUTRAL
    # Look one move ahead. That leaks no hidden card, since this move turns none over.
    could_go_home, could_build = legal_moves(layout, position, known)
    to_home, to_tableau = legal_moves(layout, play(layout, position, move), known & ~card)
    enabled = to_home & ~could_go_home | to_tableau & ~could_build
    if enabled & position.bases or enabled & known & parents(position.bases):
        return _UNBLOCK
    if card & position.stock:
        return _STOCK_HOME if move & HOME else _STOCK_BUILD
    return _NEUTRAL
