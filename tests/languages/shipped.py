"""The translations that ship, as polib reads them."""

from functools import cache

import polib
from django.conf import settings

LANGUAGES = [code for code, _ in settings.LANGUAGES if code != "en"]
DOMAINS = ["django", "djangojs"]
GLOSSARY = "office words"


def path_of(language, domain):
    return settings.LOCALE_PATHS[0] / language / "LC_MESSAGES" / f"{domain}.po"


@cache
def catalog(language, domain):
    return polib.pofile(path_of(language, domain))


def forms(entry):
    """Its translation, or one for each plural form."""
    return [text for _, text in sorted(entry.msgstr_plural.items())] or [entry.msgstr]


def key(entry):
    return entry.msgctxt, entry.msgid, entry.msgid_plural
