"""The search's bitmask representation of a board, and its move generation.

Two reductions shrink the state space without losing a win. A position records neither a card's
column nor which of two twins it lies on: while either twin is uncovered, the card on the other can
move across and back. And draws are not separate moves: any card that drawing can bring to the top
of the waste is played in one macro move.

"Home" means the foundations, and a "line" is a sequence of moves.
"""

from typing import NamedTuple

import numpy as np

from games.engine import CARDS, Board, Rules
from games.engine.board import COLUMNS
from games.engine.cards import KING, RANK
from games.solver.compiling import Numbers, inlined
from games.solver.masks import (
    ACES,
    ALL,
    KINGS,
    MASK,
    after,
    before,
    both,
    children,
    count,
    either,
    index,
    lowest,
    mask_of,
    opposite,
)

# A move is a card's bit. With this flag set the card goes home; without it, to the tableau.
HOME = ALL + 1


class Layout(NamedTuple):
    """The data that no move changes. The last three arrays are indexed by `index(card)`."""

    draw: int
    stride: int  # a bit at each multiple of `draw`: the waste sizes in a pass from the start
    limits_recycles: bool
    allows_take_backs: bool
    standing_kings: int  # face down at the bottom of a column; once turned, they count as placed
    order: Numbers  # the waste, then the stock
    up_to: Numbers  # prefix mask: the card and those before it in `order`
    under: Numbers  # the face-down card directly under it, if any
    depth: Numbers  # how many face-down cards are under it


class Position(NamedTuple):
    home: int
    stock: int  # the waste included
    down: int
    bases: int  # each column's deepest face-up card, unless it is a King with nothing under it
    placed: int  # the other face-up cards: each is on a parent, or is a King at the bottom
    waste: int  # the number of cards in the waste
    recycles: int  # how many are left; with no limit, always 1


def encode(board: Board, rules: Rules) -> tuple[Layout, Position]:
    order = [MASK[card] for card in board.waste + board.stock]
    up_to, under, depth = np.zeros((3, len(CARDS)), np.int64)
    stock = down = bases = up = 0
    for card in order:
        stock |= card
        up_to[card.bit_length() - 1] = stock
    for column in board.tableau:
        pile = [MASK[card] for card in column.down + column.up[:1]]
        for height, card in enumerate(pile[1:], start=1):
            under[card.bit_length() - 1] = pile[height - 1]
            depth[card.bit_length() - 1] = height
        down |= mask_of(column.down)
        up |= mask_of(column.up)
        if column.down or (column.up and RANK[column.up[0]] != KING):
            bases |= pile[-1]

    bottoms = mask_of(column.down[0] for column in board.tableau if column.down)
    limit = rules.max_recycles
    layout = Layout(
        draw=rules.draw,
        stride=sum(1 << size for size in range(0, len(order) + 1, rules.draw)),
        limits_recycles=limit is not None,
        allows_take_backs=rules.allows_take_backs,
        standing_kings=KINGS & bottoms,
        order=np.array(order, np.int64),
        up_to=up_to,
        under=under,
        depth=depth,
    )
    recycles = 1 if limit is None else max(0, limit - board.recycles)
    home = ALL & ~(stock | down | up)
    return layout, Position(home, stock, down, bases, up & ~bases, len(board.waste), recycles)


def with_free_stock(layout: Layout, position: Position) -> tuple[Layout, Position]:
    """Relaxes the rules to draw 1 with unlimited recycles. Every line that won still wins."""
    return layout._replace(draw=1, stride=ALL, limits_recycles=False), position._replace(recycles=1)


@inlined
def has_free_stock(layout: Layout) -> bool:
    """Whether every stock card can be played at any time, whatever was played before."""
    return layout.draw == 1 and not layout.limits_recycles


@inlined
def stops(layout: Layout, stock: int, waste: int) -> int:
    """A bitmask of the waste sizes that draws reach in the rest of this pass: bit n for n cards."""
    return layout.stride << waste | 1 << count(stock)


@inlined
def place_in_stock(layout: Layout, stock: int, card: int) -> int:
    """The size of the waste when this card is on top of it."""
    return count(stock & layout.up_to[index(card)])


@inlined
def needs_recycle(layout: Layout, position: Position, waste: int) -> bool:
    """Whether the rest of this pass cannot bring the waste to a size of `waste`."""
    return stops(layout, position.stock, position.waste) >> waste & 1 == 0


@inlined
def draws_to(layout: Layout, position: Position, card: int) -> int:
    """How many draws bring a reachable card to the top of the waste. A recycle counts as one."""
    waste, draw = place_in_stock(layout, position.stock, card), layout.draw
    if not needs_recycle(layout, position, waste):
        return (waste - position.waste + draw - 1) // draw
    to_end = (count(position.stock) - position.waste + draw - 1) // draw
    return to_end + 1 + (waste + draw - 1) // draw


@inlined
def within_reach(layout: Layout, position: Position) -> int:
    """The cards that drawing alone can bring to the top of the waste."""
    if has_free_stock(layout):
        return position.stock
    sizes = _waste_sizes(layout, position)
    cards = waste = 0
    for card in layout.order:
        waste += card & position.stock != 0
        cards |= card * (sizes >> waste & 1)
    return cards & position.stock


@inlined
def is_within_reach(layout: Layout, position: Position, card: int) -> bool:
    return bool(_waste_sizes(layout, position) >> place_in_stock(layout, position.stock, card) & 1)


@inlined
def _waste_sizes(layout: Layout, position: Position) -> int:
    """A bitmask of the waste sizes that draws alone can reach, in this pass or the next."""
    return stops(layout, position.stock, position.waste) | layout.stride * (position.recycles > 0)


@inlined
def uncovered(up: int, placed: int) -> int:
    """The pairs of twins with more cards face up than there are cards lying on them."""
    covers = after(opposite(placed))
    return either(up) & ~either(covers) | both(up) & ~both(covers)


@inlined
def covering(layout: Layout, bases: int) -> int:
    """The bases that lie on a face-down card."""
    cards = 0
    while bases:
        cards |= lowest(bases) * (layout.depth[index(lowest(bases))] > 0)
        bases &= bases - 1
    return cards


@inlined
def with_a_place(bases: int, placed: int, free: int) -> int:
    """The cards that the tableau can take, given the `free` (uncovered) pairs."""
    has_space = count(bases | placed & KINGS) < COLUMNS
    return children(free) | KINGS * has_space


@inlined
def next_home(home: int) -> int:
    return (after(home) | ACES) & ~home


@inlined
def legal_moves(layout: Layout, position: Position, in_hand: int) -> tuple[int, int]:
    """The cards that can go home, and those that can go to the tableau, when `in_hand` are the
    stock cards within reach."""
    home, _, _, bases, placed, _, _ = position
    free = uncovered(bases | placed, placed)
    movable = bases | in_hand
    if layout.allows_take_backs:
        movable |= home & ~before(home)
    return (
        next_home(home) & (free & (bases | placed) | in_hand),
        movable & with_a_place(bases, placed, free),
    )


@inlined
def take_move(to_home: int, to_tableau: int) -> tuple[int, int, int]:
    """Pops one move, home moves first. Returns it and what is left of the two masks."""
    if to_home:
        return lowest(to_home) | HOME, to_home & to_home - 1, to_tableau
    return lowest(to_tableau), 0, to_tableau & to_tableau - 1


@inlined
def play(layout: Layout, position: Position, move: int) -> Position:
    home, stock, down, bases, placed, waste, recycles = position
    card = move & ALL
    if card & stock:
        place = place_in_stock(layout, stock, card)
        recycles -= layout.limits_recycles and needs_recycle(layout, position, place)
        stock, waste = stock ^ card, place - 1
    elif card & bases:
        turned = layout.under[index(card)]
        down, bases = down ^ turned, bases ^ card | turned & ~layout.standing_kings
        placed |= turned & layout.standing_kings
    if move & HOME:
        home, placed = home | card, placed & ~card
    else:
        home, placed = home & ~card, placed | card
    return Position(home, stock, down, bases, placed, waste, recycles)


@inlined
def drawn(layout: Layout, position: Position) -> Position:
    """The position after one draw, or after a recycle if the stock is empty."""
    home, stock, down, bases, placed, waste, recycles = position
    if waste == count(stock):
        waste, recycles = 0, recycles - layout.limits_recycles
    else:
        waste = min(waste + layout.draw, count(stock))
    return Position(home, stock, down, bases, placed, waste, recycles)


@inlined
def rewound(layout: Layout, position: Position) -> Position:
    """The same position with an empty waste, if draws alone lead there and back."""
    home, stock, down, bases, placed, waste, recycles = position
    if not layout.limits_recycles and stops(layout, stock, 0) >> waste & 1:
        waste = 0
    return Position(home, stock, down, bases, placed, waste, recycles)
