"""A quick estimate of where cards could be played, in the relaxed game of `relaxed.py`.

The network cannot follow a chain of moves, so it is told what the chains lead to.
"""

from typing import NamedTuple

from games.solver.compiling import inlined
from games.solver.masks import before, count
from games.solver.position import (
    Layout,
    Position,
    covering,
    next_home,
    uncovered,
    with_a_place,
)


class Openings(NamedTuple):
    """The cards that the foundations could take, and those that the columns could."""

    home: int
    columns: int


@inlined
def openings_now(position: Position, unseen: int) -> Openings:
    home, _, _, bases, placed, _, _ = position
    free = uncovered(bases & ~unseen | placed, placed)
    return Openings(next_home(home), with_a_place(bases, placed, free))


@inlined
def openings_with(layout: Layout, position: Position, unseen: int, in_hand: int) -> Openings:
    """After any moves with the seen cards in the columns, and with the stock's cards `in_hand`."""
    home, _, _, bases, placed, _, _ = position
    up, sent, alone = bases & ~unseen | placed, home, bases & ~covering(layout, bases)
    to_home = to_columns = 0
    while True:
        staying = placed & ~sent
        free = uncovered(up, staying)
        to_home |= next_home(sent)
        to_columns |= with_a_place(bases, staying, free)
        movable = (bases | in_hand) & ~unseen
        if layout.allows_take_backs:
            movable |= home & ~before(home & ~up)
        going_home = next_home(sent) & (free & up | in_hand & ~unseen)
        built = movable & to_columns
        leaving = bases & alone & (going_home | built)
        if not going_home | built & ~up | leaving:
            return Openings(to_home, to_columns)
        sent, up, bases = sent | going_home, up | built, bases ^ leaving


@inlined
def brought_up(layout: Layout, position: Position, in_hand: int, playable: int) -> int:
    """`in_hand`, and the stock cards that playing some of those would bring within reach: the card
    under each, and in the next pass of draw 3 those that would move into step."""
    place = taken = under = 0
    for card in layout.order:
        if card & position.stock:
            place += 1
            if position.recycles and (
                place % layout.draw <= taken or place == count(position.stock)
            ):
                in_hand |= card
            if card & in_hand & playable:
                in_hand, taken = in_hand | under, taken + 1
            under = card
    return in_hand
