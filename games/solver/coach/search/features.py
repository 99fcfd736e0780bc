"""Describes a position to the network, as a list of the rows of its first layer that apply.

Each row stands for a small pattern, such as "a base three cards deep whose parents are both
hidden". No pattern names a suit, so what is learnt of one suit holds for all. Of an unseen card,
only its place is used. Any change here needs new weights.
"""

from itertools import accumulate
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.solver.coach.search.openings import Openings, brought_up, openings_now, openings_with
from games.solver.compiling import inlined
from games.solver.masks import KINGS, before, count, index, lowest, parents
from games.solver.position import Layout, Position, stops

Rows: TypeAlias = NDArray[np.int16]

# Where a card is. A base lies _ALONE, on a _SHALLOW pile or on a _DEEP one. A stock card can be
# drawn to in this pass, or after a recycle, or not at all.
_HOME, _PLACED, _ALONE, _SHALLOW, _DEEP, _HIDDEN, _THIS_PASS, _NEXT_PASS, _BLOCKED = range(9)
_PLACES = 9
_PAIRS = _PLACES * (_PLACES + 1) // 2  # the places of two twins, in either order
_RANKS, _DEPTHS = 13, 7
_USES = 8  # of a stock card: whether it can go home, can go to a column, and is wanted by a base
_DISTANCES = 10
_FREEDOMS = 25  # how soon a card could go home, from 0 (never) to 4 (now), and to a column

# Each kind of pattern, and how many rows it has.
_SIZES = {
    "twins": _RANKS * _PAIRS,
    "twins and parents": _PAIRS * _PAIRS,
    "way home": _PLACES * 7 * 4 * 3,
    "base": (_RANKS + 1) * _DEPTHS,
    "base and parents": _DEPTHS * (_PAIRS + 4),
    "base's freedom": _DEPTHS * _FREEDOMS * _PLACES,
    "hidden card's freedom": _PLACES * _FREEDOMS,
    "rank's freedom": _RANKS * _FREEDOMS * 2,
    "stock card's step": 4 * 2 * 3 * _USES,
    "stock card's place": _RANKS * 3 * 4,
    "stock card's distance": _RANKS * _DISTANCES,
    "stock card and the one under it": _USES * (_USES + 1) * 5,
}
_TOTALS, _TOTAL_SIZE = 10, 100
(
    _TWINS,
    _TWINS_AND_PARENTS,
    _WAY_HOME,
    _BASE,
    _BASE_AND_PARENTS,
    _BASE_FREEDOM,
    _HIDDEN_FREEDOM,
    _RANK_FREEDOM,
    _STOCK_STEP,
    _STOCK_PLACE,
    _STOCK_DISTANCE,
    _STOCK_AND_UNDER,
    _TOTAL,
) = accumulate(_SIZES.values(), initial=0)
ROWS = _TOTAL + _TOTALS * _TOTAL_SIZE
MOST_ACTIVE = 256


@inlined
def describe(layout: Layout, position: Position, unseen: int, places: Rows, rows: Rows) -> int:
    """Fills `rows`, and returns how many there are. `places` is room for a number for each card."""
    # A King that has just turned up at the bottom of a column is placed, which would give it away.
    home, stock, down, bases, placed, waste, recycles = position
    bases, placed = bases | placed & unseen, placed & ~unseen
    position = Position(home, stock, down, bases, placed, waste, recycles)
    for card in range(len(places)):
        places[card] = (placed >> card & 1) * _PLACED + ((unseen | down) >> card & 1) * _HIDDEN
    known = bases & ~unseen
    while known:
        card, known = index(lowest(known)), known & known - 1
        places[card] = _ALONE + (layout.depth[card] > 0) + (layout.depth[card] > 2)

    now = openings_now(position, unseen)
    size, this_pass, reached = _stock_rows(layout, position, unseen, now, places, rows)
    size = _twin_rows(places, rows, size)
    size = _way_home_rows(home, places, rows, size)
    size = _base_rows(layout, bases, unseen, places, rows, size)

    # With more and more of the stock in hand.
    soon = openings_with(layout, position, unseen, this_pass if layout.draw == 1 else reached)
    in_hand = brought_up(layout, position, reached, (soon.home | soon.columns) & ~unseen)
    later = ever = openings_with(layout, position, unseen, in_hand)
    if in_hand != stock:
        ever = openings_with(layout, position, unseen, stock)
    size = _freedom_rows(layout, position, unseen, (now, soon, later, ever), places, rows, size)
    return _total_rows(layout, position, unseen, soon, later, rows, size)


@inlined
def _stock_rows(
    layout: Layout, position: Position, unseen: int, now: Openings, places: Rows, rows: Rows
) -> tuple[int, int, int]:
    """Also returns the cards that can be drawn to in this pass, and in either this or the next."""
    _, stock, _, bases, _, waste, recycles = position
    wanted = parents(bases & ~unseen & ~now.columns) | before(bases & ~unseen)
    due_sizes, next_sizes = stops(layout, stock, waste), layout.stride * (recycles > 0)
    size = place = playable = this_pass = reached = 0
    under = _USES
    for card in layout.order:
        if not card & stock & ~unseen:
            continue
        place, rank = place + 1, index(card) >> 2
        is_due = due_sizes >> place & 1
        is_reached = is_due | next_sizes >> place & 1
        this_pass, reached = this_pass | card * is_due, reached | card * is_reached
        places[index(card)] = _BLOCKED - is_due - is_reached
        use = (card & now.home != 0) + 2 * (card & now.columns != 0) + 4 * (card & wanted != 0)
        step = 3 if place == count(stock) else place % 3
        side = 4 if place == waste else 2 * is_reached + (place > waste)
        rows[size] = _STOCK_STEP + ((step * 2 + is_due) * 3 + min(playable, 2)) * _USES + use
        rows[size + 1] = _STOCK_PLACE + (rank * 3 + place % 3) * 4 + (place - 1) // 6
        rows[size + 2] = _STOCK_DISTANCE + rank * _DISTANCES + _distance(place - waste)
        rows[size + 3] = _STOCK_AND_UNDER + (use * (_USES + 1) + under) * 5 + side
        size, playable, under = size + 4, playable + is_reached * (use & 3 != 0), use
    return size, this_pass, reached


@inlined
def _distance(ahead: int) -> int:
    """From the top of the waste, as one of _DISTANCES ranges."""
    behind = (ahead > -10) + (ahead > -5) + (ahead > -3) + (ahead > -2) + (ahead > -1)
    return behind + (ahead > 0) + (ahead > 3) + (ahead > 7) + (ahead > 13)


@inlined
def _twin_rows(places: Rows, rows: Rows, size: int) -> int:
    for card in range(0, len(places), 2):
        pair = _pair(places, card)
        if pair != _HOME:
            rows[size], size = _TWINS + (card >> 2) * _PAIRS + pair, size + 1
            if not KINGS >> card & 1:
                rows[size], size = (
                    _TWINS_AND_PARENTS + pair * _PAIRS + _above(places, card),
                    size + 1,
                )
    return size


@inlined
def _way_home_rows(home: int, places: Rows, rows: Rows, size: int) -> int:
    """For each suit's next seven cards: how many must go first, and how many of those cannot."""
    for suit in range(4):
        gap = hidden = blocked = 0
        for card in range(suit, len(places), 4):
            if gap < 7 and not home >> card & 1:
                place = places[card]
                rows[size] = (
                    _WAY_HOME + ((place * 7 + gap) * 4 + min(hidden, 3)) * 3 + min(blocked, 2)
                )
                size, gap = size + 1, gap + 1
                hidden, blocked = hidden + (place == _HIDDEN), blocked + (place == _BLOCKED)
    return size


@inlined
def _base_rows(layout: Layout, bases: int, unseen: int, places: Rows, rows: Rows, size: int) -> int:
    cleared = min(7 - count(bases), 3)
    while bases:
        card, bases = index(lowest(bases)), bases & bases - 1
        depth = layout.depth[card]
        if unseen >> card & 1:
            rows[size], size = _BASE + _RANKS * _DEPTHS + depth, size + 1
        else:
            above = _PAIRS + cleared if KINGS >> card & 1 else _above(places, card)
            rows[size] = _BASE + (card >> 2) * _DEPTHS + depth
            rows[size + 1], size = _BASE_AND_PARENTS + depth * (_PAIRS + 4) + above, size + 2
    return size


@inlined
def _freedom_rows(
    layout: Layout,
    position: Position,
    unseen: int,
    stages: tuple[Openings, ...],
    places: Rows,
    rows: Rows,
    size: int,
) -> int:
    """How soon each base could move, and each hidden card if it turned up."""
    hidden = position.down | unseen
    cards = hidden | position.bases
    while cards:
        card, cards = index(lowest(cards)), cards & cards - 1
        freedom, is_hidden, twin = 0, hidden >> card & 1, places[card ^ 1]
        for stage in stages:
            freedom += 5 * (stage.home >> card & 1) + (stage.columns >> card & 1)
        rows[size] = _RANK_FREEDOM + ((card >> 2) * _FREEDOMS + freedom) * 2 + is_hidden
        if is_hidden:
            rows[size + 1] = _HIDDEN_FREEDOM + twin * _FREEDOMS + freedom
        else:
            rows[size + 1] = (
                _BASE_FREEDOM + (layout.depth[card] * _FREEDOMS + freedom) * _PLACES + twin
            )
        size += 2
    return size


@inlined
def _total_rows(
    layout: Layout,
    position: Position,
    unseen: int,
    soon: Openings,
    later: Openings,
    rows: Rows,
    size: int,
) -> int:
    _, stock, down, bases, placed, waste, recycles = position
    hidden, is_turning, passes = down | unseen, bases & unseen != 0, min(recycles, 2)
    free_piles, free_depth = _piles(layout, bases & ~unseen & (later.home | later.columns))
    stuck_piles, stuck_depth = _piles(layout, bases & ~unseen & ~(later.home | later.columns))
    totals = (
        count(down),
        count(stock) * 2 + is_turning,
        count(stock & unseen) * 3 + passes,
        (count(stock) - waste) * 3 + passes,
        recycles * 2 + layout.allows_take_backs,
        (7 - count(bases | placed & KINGS)) * 4 + min(count(KINGS & hidden), 3),
        _tenths(hidden, soon) * 8 + free_piles * 2 + is_turning,
        _tenths(hidden, later) * 8 + free_piles * 2 + is_turning,
        free_depth * 4 + free_piles,
        stuck_depth * 4 + stuck_piles,
    )
    for kind, total in enumerate(totals):
        rows[size + kind] = _TOTAL + kind * _TOTAL_SIZE + total
    return size + _TOTALS


@inlined
def _piles(layout: Layout, bases: int) -> tuple[int, int]:
    """How many of these lie on a face-down card, up to 3, and on how many in all."""
    piles = cards = 0
    while bases:
        depth, bases = layout.depth[index(lowest(bases))], bases & bases - 1
        piles, cards = piles + (depth > 0), cards + depth
    return min(piles, 3), cards


@inlined
def _tenths(cards: int, openings: Openings) -> int:
    """Of these cards, that would have somewhere to go."""
    return 10 * count(cards & (openings.home | openings.columns)) // max(1, count(cards))


@inlined
def _pair(places: Rows, card: int) -> int:
    low, high = min(places[card], places[card ^ 1]), max(places[card], places[card ^ 1])
    return int(high * (high + 1) // 2 + low)


@inlined
def _above(places: Rows, card: int) -> int:
    """The places of its parents."""
    return _pair(places, card + 4 ^ 2)
