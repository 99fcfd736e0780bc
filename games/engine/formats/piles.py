"""A deal as it lies on the table, which is how Solvitaire and PySol write it."""

from collections.abc import Sequence, Set

from games.engine.board import COLUMNS
from games.engine.cards import CARDS, RANK, SUIT, Card, Deck, card_of
from games.engine.errors import MalformedError, Reason
from games.engine.formats.words import whole_deck

SIZES = list(range(1, COLUMNS + 1))


def undealt(
    piles: Sequence[Sequence[Card]], stock: Sequence[Card], down: Set[Card] = frozenset()
) -> Deck:
    """The deck that deals these piles, each bottom card first, and a stock drawn from the front.
    `down` holds the cards that are marked as face down, which some files do not do."""
    cards = [*(card for pile in piles for card in pile), *stock]
    is_dealt = [len(pile) for pile in piles] == SIZES
    if _rest_could_be_home(cards) and not (is_dealt and len(cards) == len(CARDS)):
        raise MalformedError(Reason.MID_GAME)
    whole_deck(cards)
    covered = {card for pile in piles for card in pile[:-1]}
    if (marked := down - set(stock)) and marked != covered:
        raise MalformedError(Reason.MID_GAME if marked < covered else Reason.UPSIDE_DOWN)
    return (*(pile[row] for row in range(COLUMNS) for pile in piles[row:]), *stock)


def _rest_could_be_home(cards: Sequence[Card]) -> bool:
    """Tells a game under way from a deal with a typing mistake."""
    rest = set(CARDS) - set(cards)
    return len(rest) + len(cards) == len(CARDS) and all(
        RANK[card] == 1 or card_of(RANK[card] - 1, SUIT[card]) in rest for card in rest
    )
