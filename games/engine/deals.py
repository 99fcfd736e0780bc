"""Shuffles. Ours rest on SHA-256 alone, so a seed gives the same deck everywhere, for ever."""

import random
from collections.abc import Iterator
from enum import StrEnum
from hashlib import sha256

from games.engine.board import COLUMNS
from games.engine.cards import CARDS, RANKS, SUITS, Card, Deck
from games.engine.errors import MalformedError, Reason
from games.engine.formats import plain
from games.engine.formats.piles import undealt


class Numbering(StrEnum):
    """Whose numbers they are."""

    KLONDIKE = "klondike"
    PYSOL = "pysol"
    GREENFELT = "greenfelt"


LAST_DEAL_NUMBER = 2**31 - 1
LAST_NUMBERS = {
    Numbering.KLONDIKE: LAST_DEAL_NUMBER,
    Numbering.PYSOL: 10**20,
    Numbering.GREENFELT: 2**32 - 1,
}
_FIRST_PYSOL_TWISTER = 32000  # below it, PySolFC numbers deals as Microsoft's FreeCell did


def shuffled(seed: str) -> Deck:
    """The cards in the order of SHA-256 of `seed + " " + card`."""
    return tuple(sorted(CARDS, key=lambda card: sha256(f"{seed} {card}".encode()).digest()))


def numbered(number: int, numbering: Numbering = Numbering.KLONDIKE) -> Deck:
    if not 1 <= number <= LAST_NUMBERS[numbering]:
        raise MalformedError(Reason.BAD_DEAL_NUMBER, last=LAST_NUMBERS[numbering])
    if numbering == Numbering.PYSOL:
        return _pysol_deal(number)
    if numbering == Numbering.GREENFELT:
        return _green_felt_deal(number)
    return shuffled(f"deal {number}")


def commitment(salt: str, deck: Deck) -> str:
    """Binds the server to a deck without showing it."""
    return sha256(f"{salt} {plain.write(deck)}".encode()).hexdigest()


def _pysol_deal(number: int) -> Deck:
    cards = _pysol_shuffle(number)
    piles: list[list[Card]] = [[] for _ in range(COLUMNS)]
    for leftmost in (*range(1, COLUMNS), 0):  # the face-down rows, then the face-up one
        for pile in reversed(piles[leftmost:]):
            pile.append(cards.pop())
    return undealt(piles, cards[::-1])


def _pysol_shuffle(number: int) -> list[Card]:
    places = range(len(CARDS) - 1, 0, -1)
    if number < _FIRST_PYSOL_TWISTER:
        cards = [rank + suit for rank in RANKS for suit in SUITS]
        states = _congruential(number, 214013, 2531011, 2**31)
        others = [(next(states) >> 16) % (place + 1) for place in places]
    else:
        cards = [rank + suit for suit in "CSHD" for rank in RANKS]
        twister = random.Random(number)  # Python promises that `random()` never changes
        others = [int(twister.random() * (place + 1)) for place in places]
    for place, other in zip(places, others, strict=True):
        cards[place], cards[other] = cards[other], cards[place]
    return cards


def _green_felt_deal(number: int) -> Deck:
    cards, states = list(CARDS), _congruential(number, 16807, 0, 2**31 - 1)
    for place in 7 * list(range(len(cards))):
        other = next(states) % len(cards)
        cards[place], cards[other] = cards[other], cards[place]
    return tuple(reversed(cards))


def _congruential(state: int, multiplier: int, increment: int, modulus: int) -> Iterator[int]:
    """A linear congruential generator."""
    while True:
        yield (state := (multiplier * state + increment) % modulus)
