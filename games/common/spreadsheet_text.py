"""Keeps a name as text in a CSV. A spreadsheet reads each cell in its own language, and turns
whatever looks like a formula, a number, a date or a truth value into one."""

# ruff: noqa: RUF001

import gettext
import re
import unicodedata
from functools import cache
from pathlib import Path

import django.conf

# A cell also starts after a separator, in a spreadsheet that expects the other one.
_FORMULA = re.compile(r'(?:^|(?<=[,;]))(?=[\s"]*[=+@\-＝＋＠－])')
_LETTERS = re.compile(r"[^\W\d_]+")
_MONTHS = "January February March April May June July August September October November December"
_SHORTEST_MONTH = 3
_TRUTH_VALUES = """
    true false wahr falsch vrai faux verdadero falso vero verdadeiro cert fals waar onwaar
    sand falsk sann usann sant falskt tosi epätosi prawda fałsz pravda nepravda igaz hamis
    doğru yanlış истина ложь істина хибність αληθές ψευδές
"""
# Words that may stand anywhere in a value: currencies, Japanese eras, and months that are not
# shortened by cutting off their end.
_SIGNS = """
    e eur usd gbp chf fr sfr kr zł kč ft lei tl r rs rp руб грн
    h s 令和 平成 昭和 mrz mrt set
"""
# And those that only follow a number: the parts of a time or a date.
_UNITS = "a p m am pm t z de del uhr 年 月 日 時 时 分 秒 午前 午後 上午 下午 년 월 일"


def as_text(name: str) -> str:
    """With an apostrophe in front of whatever a spreadsheet would not leave as it is."""
    guarded = _FORMULA.sub("'", name)
    return f"'{name}" if guarded == name and _may_be_a_value(_folded(name)) else guarded


def _may_be_a_value(text: str) -> bool:
    if text.startswith("#") or text in _words(_TRUTH_VALUES):  # an error, such as #N/A
        return True
    return any(map(str.isdecimal, text)) and all(
        word[0] in _words(_SIGNS)
        or (word.start() > 0 and word[0] in _words(_UNITS))
        or word[0] in _month_names()
        for word in _LETTERS.finditer(text)
    )


@cache
def _month_names() -> set[str]:
    """In every language that Django has a catalog for, whole or cut short."""
    names = set(_MONTHS.split())
    for path in Path(django.conf.__file__).parent.glob("locale/*/LC_MESSAGES/django.mo"):
        with path.open("rb") as file:
            catalog = gettext.GNUTranslations(file)
        for month in _MONTHS.split():
            names |= {catalog.gettext(month), catalog.pgettext("alt. month", month)}
    return {
        name[:length]
        for name in map(_folded, names)
        for length in range(_SHORTEST_MONTH, len(name) + 1)
    }


@cache
def _words(listing: str) -> set[str]:
    return set(_folded(listing).split())


def _folded(text: str) -> str:
    """Without case, accents or full-width forms."""
    parts = unicodedata.normalize("NFKD", text.upper().casefold())  # upper(), for a dotless i
    return "".join(char for char in parts if not unicodedata.combining(char))
