"""Tracks which of two twins a card lies on, so that shortening can count moves.

The search ignores this. But sending a covered card home takes an extra move, a crossing, which
shifts the card on top of it to its twin.

Two children can lie on two parents in two ways: straight (clubs with diamonds, spades with hearts)
or crossed. When a child could go on either parent, the choice is deferred until one parent leaves,
and is then assumed to have been the one that needs no crossing.
"""

from itertools import pairwise
from typing import NamedTuple

from games.engine import Board
from games.solver.compiling import inlined
from games.solver.masks import MASK, after, either, opposite, twins
from games.solver.position import Position


class Pairing(NamedTuple):
    """Two bitmasks of parents. Twins are always set together."""

    settled: int  # it is decided which child lies on which
    crossed: int  # where settled: crossed rather than straight


def pairing_on(board: Board) -> Pairing:
    settled = crossed = 0
    for column in board.tableau:
        for parent, child in pairwise(MASK[card] for card in column.up):
            settled |= either(parent)
            if parent != after(opposite(child)):
                crossed |= either(parent)
    return Pairing(settled, crossed)


@inlined
def covered(position: Position, pairing: Pairing) -> int:
    """The cards known to have a card on top of them. Undecided pairs are left out."""
    straight = after(opposite(position.placed)) & pairing.settled
    return straight & ~pairing.crossed | twins(straight) & pairing.crossed


@inlined
def pairing_after(position: Position, pairing: Pairing) -> Pairing:
    """Brings a pairing up to date with the position that a move has led to."""
    up, straight = position.bases | position.placed, after(opposite(position.placed))
    in_use = either(straight)
    no_choice = in_use & either(~up)
    return Pairing(
        pairing.settled & in_use | no_choice,
        pairing.crossed & ~no_choice | either(straight & ~up),
    )
