"""Our own format: the 52 cards in dealing order."""

from games.engine.board import COLUMNS
from games.engine.cards import RANK, Deck
from games.engine.errors import MalformedError, Reason
from games.engine.formats.piles import SIZES
from games.engine.formats.words import whole_deck, words_in

_BETWEEN_PILES = ("\n", "\t", ",", ";", '"', "'", "  ")


def starts(line: str) -> bool:
    words = words_in(line)
    return sum(word in RANK for word in words) > min(len(words) / 2, COLUMNS)


def read(text: str) -> Deck:
    if _is_in_piles(text):
        raise MalformedError(Reason.BARE_PILES)
    return whole_deck(words_in(text))


def write(deck: Deck) -> str:
    return " ".join(deck)


def _is_in_piles(text: str) -> bool:
    """Piles hold the same 52 cards, but read in a row they would deal another game."""
    lists = [len(words_in(part)) for part in text.split("]") if "[" in part or words_in(part)]
    if len(lists) >= COLUMNS and len(set(lists)) > 1:
        return True
    for gap in _BETWEEN_PILES:
        sizes = [size for part in text.split(gap) if (size := len(words_in(part)))]
        if any(sizes[at : at + COLUMNS] == SIZES for at in range(len(sizes))):
            return True
    return False
