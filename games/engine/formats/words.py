"""Cards as people type them, which every format shares."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from games.engine.cards import CARDS, RANK, Deck
from games.engine.errors import MalformedError, Phrase, Reason

# Dropped: the byte-order mark, the zero-width space, and the marks that pick text or emoji style.
_PLAIN = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS", "\ufeff\u200b\ufe0e\ufe0f")
# Quotes and brackets come along when a deck is copied from a spreadsheet or from JSON.
_WORD = re.compile(r"""[^\s.,;"'\[\]]+""")
_MOST_NAMED = 8
_LONGEST_QUOTE = 12


def tidy(text: str) -> str:
    """A character at a time, since normalising a run of combining marks takes quadratic time."""
    usual = re.sub(r"[^\x00-\x7f]", lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return usual.translate(_PLAIN)


def in_our_letters(text: str) -> str:
    return re.sub(r"\b10(?=[CDHS]\b)", "T", text.upper())


def words_in(text: str) -> list[str]:
    return _WORD.findall(in_our_letters(text))


def whole_deck(words: Iterable[str]) -> Deck:
    """The words, if they are the 52 cards."""
    deck = tuple(words)
    counts = Counter(deck)
    faults = {
        Reason.UNKNOWN_CARDS: [quote(word) for word in counts if word not in RANK],
        Reason.REPEATED_CARDS: [card for card in CARDS if counts[card] > 1],
        Reason.MISSING_CARDS: [card for card in CARDS if card not in counts],
    }
    if found := [_listing(fault, names) for fault, names in faults.items() if names]:
        raise MalformedError(Reason.BAD_DECK, faults=found)
    return deck


def quote(text: str) -> str:
    printable = "".join(c if c.isprintable() else "?" for c in text[:_LONGEST_QUOTE])
    return printable + ("…" if len(text) > _LONGEST_QUOTE else "")


@contextmanager
def introduced(reason: Reason, **params: object) -> Iterator[None]:
    """Makes a refusal the `cause` in a longer message."""
    try:
        yield
    except MalformedError as error:
        cause = [Phrase(error.reason, error.params)]
        raise MalformedError(reason, cause=cause, **params) from error


def _listing(fault: Reason, names: list[str]) -> Phrase:
    cards, more = ", ".join(names[:_MOST_NAMED]), len(names) - _MOST_NAMED
    some = [Phrase(Reason.AND_MORE, {"cards": cards, "more": more})]
    return Phrase(fault, {"cards": some if more > 0 else cards})
