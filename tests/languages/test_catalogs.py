"""Every language is whole. After a change to any text, run: python -m scripts.translations"""

import re
from itertools import product

import polib
import pytest

from tests.languages.shipped import DOMAINS, GLOSSARY, LANGUAGES, catalog, forms, key, path_of

each_catalog = pytest.mark.parametrize(("language", "domain"), list(product(LANGUAGES, DOMAINS)))

PLACEHOLDER = re.compile(r"%\(\w*\)?\w?|%%|%[sd]|\{[^}]*\}?")
# Translations are not escaped, and many stand in an attribute.
MARKUP = re.compile(r'<[^>]*>?|"')


def faults(entry):
    *fewer, last = forms(entry)
    if entry.fuzzy or not all(forms(entry)):
        return ["missing"]
    english = entry.msgid_plural or entry.msgid
    wanted = set(PLACEHOLDER.findall(english.replace(":,}", "}")))  # a comma may be a decimal point
    found = []
    # A singular may say "one" for its count.
    if set(PLACEHOLDER.findall(last)) != wanted or any(
        set(PLACEHOLDER.findall(text)) - wanted for text in fewer
    ):
        found.append("placeholders")
    if any(sorted(MARKUP.findall(t)) != sorted(MARKUP.findall(english)) for t in forms(entry)):
        found.append("markup")
    if entry.msgctxt == GLOSSARY and any(each.count("=") != 1 for each in last.split("|")):
        found.append("glossary")
    return found


@each_catalog
def test_every_message_is_translated_with_its_placeholders_and_markup(language, domain):
    assert {e.msgid: faults(e) for e in catalog(language, domain) if faults(e)} == {}


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ({"msgid": "Deal"}, "missing"),
        ({"msgid": "Deal", "msgstr": "Geben", "flags": ["fuzzy"]}, "missing"),
        ({"msgid": "a", "msgid_plural": "b", "msgstr_plural": {0: "a", 1: ""}}, "missing"),
        ({"msgid": "Deal %(number)s", "msgstr": "Spiel %(nummer)s"}, "placeholders"),
        ({"msgid": "Deal %(number)s", "msgstr": "Spiel %(number)"}, "placeholders"),
        ({"msgid": "{card} is covered", "msgstr": "Sie ist verdeckt"}, "placeholders"),
        ({"msgid": "<b>Deal</b>", "msgstr": "<b>Geben"}, "markup"),
        ({"msgid": "Deal", "msgstr": '"Geben"'}, "markup"),
        ({"msgctxt": GLOSSARY, "msgid": "card = value", "msgstr": "Karte Wert"}, "glossary"),
    ],
)
def test_a_broken_translation_is_noticed(entry, fault):
    assert faults(polib.POEntry(**entry)) == [fault]


@each_catalog
def test_the_compiled_catalog_is_current(language, domain):
    compiled = polib.mofile(path_of(language, domain).with_suffix(".mo"))
    source = catalog(language, domain)
    assert {(e.msgctxt, e.msgid): forms(e) for e in compiled} == {
        (e.msgctxt, e.msgid): forms(e) for e in source
    }


@pytest.mark.slow
@each_catalog
def test_the_catalog_holds_the_messages_of_the_source(catalogs, language, domain):
    extracted = polib.pofile(catalogs.path(domain))
    assert set(map(key, catalog(language, domain))) == set(map(key, extracted))
