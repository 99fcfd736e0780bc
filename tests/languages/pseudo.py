"""A pseudo-language: the site's messages as makemessages extracts them, in Cyrillic letters.

It is installed as Russian, so that Django's and allauth's own text is Cyrillic too. Any Latin word
left on a page is then text that nobody marked.
"""

import os
import re
import shutil
import string
import subprocess
import sys

from tests.server import ROOT, Server

LANGUAGE = "ru"
HAS_GETTEXT = all(map(shutil.which, ["xgettext", "msguniq", "msgfmt"]))
ADVICE = "These tests need GNU gettext. On Debian: apt-get install gettext"

_SOURCES = ["accounts", "games", "klondike_site", "siteconfig", "static", "templates"]
# makemessages leaves room for two plural forms, though Russian has more.
_HEADER = r'''msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\nPlural-Forms: nplurals=2; plural=n != 1;\n"'''
_CYRILLIC = "".join(chr(ord("\N{CYRILLIC SMALL LETTER A}") + offset) for offset in range(26))
_LETTERS = str.maketrans(string.ascii_letters, _CYRILLIC + _CYRILLIC.upper())
# Placeholders, tags, entities and escapes, which a translator keeps as they are.
_SYNTAX = re.compile(r"(%\(\w+\)s|\{[^}]+\}|<[^>]+>|&\w+;|\\.)")
# The site's name, symbols, card codes such as QH, and capitals that stand for keys or columns.
# allauth's Russian says "e-mail", a spelling that the site's own English never uses.
_NOT_ENGLISH = re.compile(r"\b(Klondike|UTC|fx|[Ee]-mail|(10|[2-9ATJQK])[CDHS]|[A-Z]\d*)\b")


def translate(message):
    parts = _SYNTAX.split(message)
    parts[::2] = [text.translate(_LETTERS) for text in parts[::2]]
    return "".join(parts)


def has_english(text):
    return bool(re.search("[A-Za-z]", _NOT_ENGLISH.sub("", text)))


class Catalogs:
    """Works on a copy of the sources, because makemessages writes files beside them."""

    def __init__(self, folder):
        self.folder = folder
        self.locale = folder / "locale"
        self.locale.mkdir()
        for name in _SOURCES:
            ignore = shutil.ignore_patterns("__pycache__", "bundles", "locale")
            shutil.copytree(ROOT / name, folder / "sources" / name, ignore=ignore)
        self.env = {
            "DJANGO_SETTINGS_MODULE": "tests.languages.settings",
            "PYTHONPATH": str(ROOT),
            "TEST_LOCALE_PATH": str(self.locale),
        }

    def path(self, domain):
        return self.locale / LANGUAGE / "LC_MESSAGES" / f"{domain}.po"

    def build(self):
        for domain in ("django", "djangojs"):
            self._run("makemessages", "--domain", domain, "--locale", LANGUAGE, "--no-wrap")
            _, *entries = self.path(domain).read_text(encoding="utf-8").split("\n\n")
            translated = "\n\n".join([_HEADER, *map(_translate_entry, entries)])
            self.path(domain).write_text(translated, encoding="utf-8")
        self._run("compilemessages")
        return self

    def _run(self, *arguments):
        command = [sys.executable, "-m", "django", *arguments]
        result = subprocess.run(
            command, cwd=self.folder, env=os.environ | self.env, capture_output=True, text=True
        )
        assert (result.returncode, result.stderr) == (0, "")


def _translate_entry(entry):
    message = re.findall(r'^msgid(?:_plural)? "(.+)"$', entry, re.MULTILINE)[-1]
    return re.sub(r'(?m)^(msgstr\S*) ""$', lambda line: f'{line[1]} "{translate(message)}"', entry)


class TranslatedServer(Server):
    def command(self, *arguments):
        """The `klondike` command would insist on the site's own settings."""
        return [sys.executable, "-m", "django", *arguments]
