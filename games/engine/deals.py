"""Shuffles. They rest on SHA-256 alone, so a seed gives the same deck everywhere, for ever."""

from hashlib import sha256

from games.engine.cards import CARDS, Deck
from games.engine.errors import MalformedError, Reason
from games.engine.notation import format_deck

LAST_DEAL_NUMBER = 2**31 - 1


def shuffled(seed: str) -> Deck:
    """The cards in the order of SHA-256 of `seed + " " + card`."""
    return tuple(sorted(CARDS, key=lambda card: sha256(f"{seed} {card}".encode()).digest()))


def numbered(number: int) -> Deck:
    if not 1 <= number <= LAST_DEAL_NUMBER:
        raise MalformedError(Reason.BAD_DEAL_NUMBER, last=LAST_DEAL_NUMBER)
    return shuffled(f"deal {number}")


def commitment(salt: str, deck: Deck) -> str:
    """Binds the server to a deck without showing it."""
    return sha256(f"{salt} {format_deck(deck)}".encode()).hexdigest()
