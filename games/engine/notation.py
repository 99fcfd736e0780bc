"""Reads decks and moves as people type them."""

import re
import unicodedata
from collections import Counter

from games.engine.board import COLUMNS
from games.engine.cards import CARDS, RANK, Deck
from games.engine.errors import MalformedError, Phrase, Reason
from games.engine.moves import Action, CardMove, Move

_MOVES: dict[str, Move] = {
    str(move): move
    for move in (
        *Action,
        *(CardMove(card, column) for card in CARDS for column in (None, *range(COLUMNS))),
    )
}

# Dropped: the byte-order mark, the zero-width space, and the marks that pick text or emoji style.
_PLAIN = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS", "\ufeff\u200b\ufe0e\ufe0f")
# Quotes and brackets come along when a deck is copied from a spreadsheet or from JSON.
_WORD = re.compile(r"""[^\s,;"'\[\]]+""")
_MOST_NAMED = 52
_LONGEST_QUOTE = 12


def parse_move(text: str) -> Move:
    move = _MOVES.get(text) or _MOVES.get(re.sub(r"\s*>\s*", ">", _plain(text).strip()))
    if move is None:
        raise MalformedError(Reason.NOT_A_MOVE)
    return move


def parse_deck(text: str) -> Deck:
    if len(words := text.split(" ")) == len(CARDS) and RANK.keys() == set(words):
        return tuple(words)  # as stored
    words = _WORD.findall(_plain(text))
    if not words:
        raise MalformedError(Reason.EMPTY_DECK)
    counts = Counter(words)
    faults = {
        Reason.UNKNOWN_CARDS: [_quote(word) for word in counts if word not in RANK],
        Reason.REPEATED_CARDS: [card for card in CARDS if counts[card] > 1],
        Reason.MISSING_CARDS: [card for card in CARDS if card not in counts],
    }
    found = [_listing(fault, names) for fault, names in faults.items() if names]
    if found:
        raise MalformedError(Reason.BAD_DECK, faults=found)
    return tuple(words)


def format_deck(deck: Deck) -> str:
    return " ".join(deck)


def _plain(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).translate(_PLAIN).upper()
    return re.sub(r"\b10(?=[CDHS]\b)", "T", plain)


def _quote(word: str) -> str:
    printable = "".join(c if c.isprintable() else "?" for c in word[:_LONGEST_QUOTE])
    return printable + ("…" if len(word) > _LONGEST_QUOTE else "")


def _listing(fault: Reason, names: list[str]) -> Phrase:
    cards, more = ", ".join(names[:_MOST_NAMED]), len(names) - _MOST_NAMED
    if more > 0:  # only unknown words can outnumber the cards
        return Phrase(Reason.MANY_UNKNOWN_CARDS, {"cards": cards, "more": more})
    return Phrase(fault, {"cards": cards})
