"""The ways that the unseen cards could lie, sampled so that answers repeat.

Samples come in blocks, each a random order of the unseen cards and all its rotations. So within a
block every card lies in every place once (stratified sampling), which cuts the noise.
"""

from typing import NamedTuple

import numpy as np

from games.engine import Sight
from games.solver.compiling import Numbers, inlined
from games.solver.hashing import scramble
from games.solver.masks import KINGS, MASK, index, mask_of
from games.solver.position import Layout

_PILE_END = 0


class Hidden(NamedTuple):
    unseen: int
    piles: Numbers  # each column's face-down cards from the bottom, then its base, then _PILE_END
    stock: Numbers  # the waste, then the stock
    cards: Numbers  # the unseen cards, which stand in `piles` and `stock` for the places to fill
    order: Numbers  # room to shuffle them in


def hidden_in(sight: Sight) -> Hidden:
    board, unseen = sight.filled(), sight.unseen
    piles: list[int] = []
    for down, up in board.tableau:
        if down:
            piles += [*(MASK[card] for card in down), MASK[up[0]], _PILE_END]
    stock = [MASK[card] for card in board.waste + board.stock]
    cards = [MASK[card] for card in unseen]
    return Hidden(mask_of(unseen), *(np.array(a, np.int64) for a in (piles, stock, cards, cards)))


@inlined
def shuffle(layout: Layout, hidden: Hidden, sample: int) -> tuple[Layout, int]:
    """Writes one way that the cards could lie into the arrays of `layout`. Returns the layout,
    and the unseen cards that are now in the stock."""
    size = max(1, len(hidden.cards))
    block, taken = divmod(sample, size)
    order = hidden.order
    for last in range(len(order)):  # Fisher-Yates, inside out
        other = scramble(scramble(hidden.unseen, block), last) % (last + 1)
        order[last] = order[other]
        order[other] = hidden.cards[last]

    for place in range(len(layout.under)):
        layout.under[place] = layout.depth[place] = 0
    below = depth = bottoms = 0
    for card in hidden.piles:
        if card & hidden.unseen:
            card, taken = order[taken % size], taken + 1
        if card != _PILE_END:
            layout.under[index(card)], layout.depth[index(card)] = below, depth
            bottoms |= card * (depth == 0)
        below, depth = card, (depth + 1) * (card != _PILE_END)

    stock = 0
    for place, card in enumerate(hidden.stock):
        if card & hidden.unseen:
            card, taken = order[taken % size], taken + 1
        stock |= card
        layout.order[place], layout.up_to[index(card)] = card, stock

    draw, stride, limits_recycles, allows_take_backs, _, in_order, up_to, under, depths = layout
    kings = KINGS & bottoms
    shuffled = Layout(
        draw, stride, limits_recycles, allows_take_backs, kings, in_order, up_to, under, depths
    )
    return shuffled, stock & hidden.unseen
