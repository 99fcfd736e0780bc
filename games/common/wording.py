"""Cleans and validates names: of clubs and events, and guests' nicknames."""

import unicodedata
from collections.abc import Iterable

from accounts.reserved import passes_for_staff
from accounts.spelling import are_alike
from games.common.reasons import Reason
from games.engine import MalformedError
from games.models.club import LONGEST_NAME
from games.models.names import visible_text

_LONGEST_NICKNAME = 20
# Emoji and some scripts need these, though Python counts them as unprintable.
_JOINERS = dict.fromkeys(map(ord, "\u200c\u200d"))


def one_line(text: str, most: int = LONGEST_NAME, refusal: str = Reason.BAD_NAME) -> str:
    line = " ".join(text.split())
    if not visible_text(line) or len(line) > most or not is_plain(line):
        raise MalformedError(refusal, most=most)
    return line


def nickname(text: str) -> str:
    """A name with nothing to see counts as none."""
    if not visible_text(text):
        return ""
    name = one_line(unicodedata.normalize("NFKC", text), _LONGEST_NICKNAME, Reason.BAD_NICKNAME)
    if passes_for_staff(visible_text(name)):
        raise MalformedError(Reason.RESERVED_NICKNAME)
    return name


def is_taken(name: str, others: Iterable[str]) -> bool:
    """Whether it could pass for one of the others, by the rules for accounts' names."""
    seen = visible_text(name)
    return any(are_alike(seen, visible_text(other)) for other in others)


def is_plain(line: str) -> bool:
    return line.translate(_JOINERS).isprintable()


def guest_name(number: int) -> str:
    """It is stored in English, and each reader is shown it in their own language."""
    return f"Guest {number}"
