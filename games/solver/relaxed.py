"""Dead-end detection: a position that is lost in a relaxed game is lost in the real one.

In the relaxed game no move uses anything up (a delete relaxation). A card that has been face up
can always be built on, even after it goes home; a card that moves covers nothing and fills no
column; and any card that a draw could still turn is playable. So no search is needed: make every
move until a fixed point. The relaxed game allows every real line, under any rules.
"""

from games.solver.compiling import inlined
from games.solver.masks import before, count, index, lowest
from games.solver.position import Layout, Position, next_home, uncovered, with_a_place


@inlined
def is_hopeless(layout: Layout, position: Position) -> bool:
    """Whether some card stays face down, or buried in the waste, even in the relaxed game."""
    home, stock, down, bases, placed, _, _ = position
    up = bases | placed
    sent = home
    # On the last pass the waste is one more pile, played from the top down.
    buried = 0 if position.recycles else _under_waste_top(layout, position)
    while down | buried:
        buried = _still_buried(layout, stock, buried, up | sent)
        in_hand = stock & ~buried
        staying = placed & ~sent
        free = uncovered(up, staying)
        movable = bases | in_hand & ~up
        if layout.allows_take_backs:
            movable |= home & ~up & ~before(home & ~up)
        to_home = next_home(sent) & (free & up | in_hand)
        to_tableau = movable & with_a_place(bases, staying, free)
        if not to_home | to_tableau:
            return bool(down | buried)
        sent |= to_home
        up |= to_tableau
        leaving = bases & (to_home | to_tableau)
        while leaving:
            card = lowest(leaving)
            turned = layout.under[index(card)]
            down, bases, up = down ^ turned, bases ^ card | turned, up | turned
            leaving ^= card
    return False


@inlined
def _under_waste_top(layout: Layout, position: Position) -> int:
    cards = 0
    for card in layout.order:
        if count(cards) + 1 >= position.waste:
            break
        cards |= card & position.stock
    return cards


@inlined
def _still_buried(layout: Layout, stock: int, buried: int, played: int) -> int:
    """What stays buried in the waste once the `played` cards have left it."""
    if not buried:
        return 0
    above = 0
    for card in layout.order[::-1]:
        if card & buried and not above & played:
            break
        buried &= ~card
        if card & stock:
            above = card
    return buried
