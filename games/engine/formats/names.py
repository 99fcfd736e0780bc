"""A deal as a link names it: "pysol-7", or its cards run together; or the whole link,
ours or Green Felt's."""

import re

from games.engine.cards import Deck
from games.engine.deals import Numbering, numbered
from games.engine.formats.words import whole_deck

_NUMBERINGS = "|".join(Numbering)
_NUMBER = re.compile(rf"(?:({_NUMBERINGS})-)?([0-9]{{1,30}})", re.IGNORECASE | re.ASCII)
# A bare number counts only in a link, since it might be any program's. The possessive quantifiers
# keep a long link from taking quadratic time.
_NAME = re.compile(
    rf"""[\s"]*(?:https?://[^\s/]+/deals/([\w-]++)\S*+
    |((?:{_NUMBERINGS})-[0-9]{{1,30}}|(?:[A2-9TJQK][CDHS]){{26,}}))[\s",;]*""",
    re.IGNORECASE | re.VERBOSE,
)
# Green Felt's klondike3 deals the same cards, and draws three.
_GREEN_FELT = re.compile(
    r"""[\s"<]*+(?:(?:https?://)?(?:www\.)?greenfelt\.net)?/?klondike3?/?
    \?(?:[^\s&]*+&)*?game=([0-9]{1,30})(?:&\S*+)?[\s">,;.]*""",
    re.IGNORECASE | re.VERBOSE,
)


def starts(line: str) -> bool:
    return bool(_NAME.fullmatch(line) or _GREEN_FELT.fullmatch(line))


def read(text: str) -> Deck:
    if link := _GREEN_FELT.fullmatch(text):
        return numbered(int(link[1]), Numbering.GREENFELT)
    found = _NAME.fullmatch(text)
    name = (found[1] or found[2]) if found else text
    if number := number_in(name):
        return numbered(*number)
    return whole_deck(re.findall("..?", name.upper()))


def write(deck: Deck, number: int | None, numbering: Numbering) -> str:
    prefix = "" if numbering == Numbering.KLONDIKE else f"{numbering}-"
    return f"{prefix}{number}" if number else "".join(deck)


def number_in(name: str) -> tuple[int, Numbering] | None:
    found = _NUMBER.fullmatch(name)
    return (int(found[2]), Numbering((found[1] or "klondike").lower())) if found else None
