"""Names that players cannot choose, since they would pass for the site or its staff."""

import re
from functools import cache, lru_cache

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext_noop

from accounts.spelling import looks, tidy
from siteconfig.models import Settings

_OURS = """
    admin administrator anonymous guest klondike mod moderator official operator root staff support
    system administrador moderador soporte administrateur modérateur 管理者 管理人 運営 公式
"""
# What the site shows in place of a name.
_LABELS = [
    gettext_noop("A banned player"),
    gettext_noop("A former player"),
    gettext_noop("A guest"),
    gettext_noop("Guest {number}"),
]
_PUNCTUATION = re.compile(r"[\x00-/:-@\[-`{-~]")  # all of ASCII's, and the space
_SEPARATORS = re.compile(r"(?:[ ._'\-]|\d+\b)+")


def is_reserved(name: str) -> bool:
    """Also in disguise, as Ad.min, admin_2 or Klondike Support."""
    row = Settings.objects.only("name", "reserved_names").first() or Settings()
    reserved = _looks_of(f"{row.name}\n{row.reserved_names}") | _looks_of(_built_in())
    whole = [name, _SEPARATORS.sub("", name), _PUNCTUATION.sub("", name)]
    words = list(filter(None, _SEPARATORS.split(name)))

    def is_listed(text: str) -> bool:
        return not reserved.isdisjoint(looks(text))

    return any(map(is_listed, whole)) or (bool(words) and all(map(is_listed, words)))


@cache
def _built_in() -> str:
    names = _OURS.split()
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            names += [translation.gettext(label).format(number="") for label in _LABELS]
    return "\n".join(names)


@lru_cache(2)
def _looks_of(lines: str) -> frozenset[str]:
    names = (_PUNCTUATION.sub("", tidy(line)) for line in lines.splitlines())
    return frozenset(look for name in names if name for look in looks(name))
