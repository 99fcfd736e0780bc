"""Tidies and checks the text that people give to clubs and events."""

import unicodedata
from collections.abc import Iterable
from functools import cache
from zoneinfo import available_timezones

from accounts.reserved import passes_for_staff
from accounts.spelling import are_alike, looks
from games.common.reasons import Reason
from games.engine import MalformedError
from games.models.club import LONGEST_DESCRIPTION, LONGEST_NAME
from games.models.names import visible_text

_LONGEST_NICKNAME, _LONGEST_KEY = 20, 80
# Emoji and some scripts need these, though Python counts them as unprintable.
_JOINERS = dict.fromkeys(map(ord, "\u200c\u200d"))


def one_line(text: str, most: int = LONGEST_NAME, refusal: str = Reason.BAD_NAME) -> str:
    line = " ".join(text.split())
    if not visible_text(line) or len(line) > most or not _is_plain(line):
        raise MalformedError(refusal, most=most)
    return line


def description(text: str) -> str:
    lines = [" ".join(line.split()) for line in text.strip().splitlines()]
    if len(tidy := "\n".join(lines)) > LONGEST_DESCRIPTION or not all(map(_is_plain, lines)):
        raise MalformedError(Reason.BAD_DESCRIPTION, most=LONGEST_DESCRIPTION)
    return tidy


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


def name_key(name: str) -> str:
    """Finds, by an index, a name that looks like one that the site makes up for a guest."""
    return looks(visible_text(name).casefold())[0][:_LONGEST_KEY]


def time_zone(text: str) -> str:
    """In any letter case, and with spaces for underscores."""
    if zone := _zones().get("_".join(text.split()).lower()):
        return zone
    raise MalformedError(Reason.BAD_TIME_ZONE)


def time_zones() -> list[str]:
    return sorted(_zones().values())


@cache
def _zones() -> dict[str, str]:
    return {zone.lower(): zone for zone in available_timezones() - {"localtime", "Factory"}}


def _is_plain(line: str) -> bool:
    return line.translate(_JOINERS).isprintable()


def guest_name(number: int) -> str:
    """It is stored in English, and each reader is shown it in their own language."""
    return f"Guest {number}"
