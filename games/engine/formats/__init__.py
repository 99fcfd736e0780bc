"""Deals as text: ours, and other programs'. docs/formats.md describes each."""

from collections.abc import Callable

from games.engine.cards import Deck
from games.engine.formats import digits, plain, pysol, solvitaire

WRITERS: dict[str, Callable[[Deck], str]] = {
    "deck": plain.write,
    "digits": digits.write,
    "solvitaire": solvitaire.write,
    "pysol": pysol.write,
}
