"""Klondike-Solver's format: our order, with three digits a card."""

import re

from games.engine.cards import CARDS, RANK, SUIT, Deck
from games.engine.errors import MalformedError, Reason
from games.engine.formats.words import introduced, quote, whole_deck, words_in

LENGTH = 3 * len(CARDS)

_CODES = {card: f"{RANK[card]:02}{SUIT[card] + 1}" for card in CARDS}
_CARDS = {code: card for card, code in _CODES.items()}
_LONGEST_DEAL_NUMBER = 21


def starts(line: str) -> bool:
    text = run_together(line)
    return len(re.findall("[0-9]", text)) > max(_LONGEST_DEAL_NUMBER, 0.8 * len(text))


def run_together(text: str) -> str:
    return "".join(words_in(text)).removeprefix("=")  # ="013…" is how Excel keeps it as text


def read(text: str) -> Deck:
    with introduced(Reason.IN_DIGITS):
        digits = run_together(text)
        if strays := re.sub("[0-9]", "", digits):
            raise MalformedError(Reason.UNKNOWN_CARDS, cards=quote(strays))
        if len(digits) != LENGTH:
            raise MalformedError(Reason.DIGIT_COUNT, count=len(digits))
        return whole_deck(_CARDS.get(code, code) for code in re.findall("...", digits))


def write(deck: Deck) -> str:
    return "".join(_CODES[card] for card in deck)
