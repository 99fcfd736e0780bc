"""Sets of cards as bitmasks: four bits per rank, Aces lowest. A single card is a one-bit mask.

Twins are the two cards of one rank and colour, and have adjacent bits. A card's parents are the
twins that it may lie on, and its children are the twins that may lie on it.
"""

from collections.abc import Iterable

from games.engine.cards import RANKS, Card
from games.solver.compiling import inlined

CARD_AT = tuple(rank + suit for rank in RANKS for suit in "CSDH")
MASK = {card: 1 << index for index, card in enumerate(CARD_AT)}

ALL = (1 << len(CARD_AT)) - 1
ACES = 0b1111
KINGS = ACES << 48
_CLUBS = ALL // ACES
_FIRST_TWINS = _CLUBS * 0b0101
_BLACK = _CLUBS * 0b0011


def mask_of(cards: Iterable[Card]) -> int:
    return sum(MASK[card] for card in cards)


@inlined
def count(cards: int) -> int:
    total = 0
    while cards:  # compiles to one popcount instruction
        cards &= cards - 1
        total += 1
    return total


@inlined
def lowest(cards: int) -> int:
    return cards & -cards


@inlined
def index(card: int) -> int:
    return count(card - 1)


@inlined
def twins(cards: int) -> int:
    return (cards & _FIRST_TWINS) << 1 | (cards >> 1) & _FIRST_TWINS


@inlined
def either(cards: int) -> int:
    """The pairs of twins with at least one among `cards`."""
    return cards | twins(cards)


@inlined
def both(cards: int) -> int:
    """The pairs of twins with both among `cards`."""
    return cards & twins(cards)


@inlined
def opposite(cards: int) -> int:
    """Each card's rank in the other colour: swaps clubs with diamonds, and spades with hearts."""
    return (cards & _BLACK) << 2 | (cards >> 2) & _BLACK


@inlined
def after(cards: int) -> int:
    """The next card of each card's suit."""
    return cards << 4 & ALL


@inlined
def before(cards: int) -> int:
    return cards >> 4


@inlined
def parents(cards: int) -> int:
    return after(opposite(either(cards)))


@inlined
def children(cards: int) -> int:
    return before(opposite(either(cards)))
