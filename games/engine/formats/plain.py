"""Our own format: the 52 cards in dealing order."""

from games.engine.board import COLUMNS
from games.engine.cards import RANK, Deck
from games.engine.errors import MalformedError, Reason
from games.engine.formats.piles import SIZES
from games.engine.formats.words import whole_deck, words_in

_BETWEEN_PILES = ("\n", "\t", ",", ";", '"', "'", "  ", " ")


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
    if len(lists) >= COLUMNS and len(set(lists[:-1])) > 1:  # equal ones are only a wrapped deck
        return True
    for gap in _BETWEEN_PILES:
        sizes = [size for part in text.split(gap) if (size := len(words_in(part)))]
        runs = [sizes[at : at + COLUMNS] for at in range(len(sizes))]
        # The last pile's size is not checked, since the stock may follow it with no gap. Sizes 7
        # down to 1 at the very start are not piles, but the rows in dealing order.
        if any(run[:-1] == SIZES[:-1] for run in runs) or SIZES[::-1] in runs[1:]:
            return True
    return False
