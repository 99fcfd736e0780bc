"""Every message has office words for the sheet. If one has not, add to js/sheet/glossary.js."""

import ast
import html
import json
import re
import subprocess
from pathlib import Path

import pytest
from django.utils.translation import templatize

from tests.backends import need, program
from tests.languages.shipped import DOMAINS, GLOSSARY, LANGUAGES, catalog, forms
from tests.server import ROOT
from tests.telltales import SYMBOLS, telltales

SOURCES = ["accounts/**/*.py", "games/**/*.py", "klondike_site/**/*.py", "siteconfig/*.py"]
SOURCES += ["templates/**/*.html", "static/js/**/*.js"]
NEVER_IN_THE_SHEET = re.compile(r"/(admin|migrations)/|/glossary\.js$")
STRING = r"""u?(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
CALL = re.compile(rf"\b(?:_|(n?p?)gettext(?:_lazy|_noop)?)\(\s*((?:{STRING}[,\s]*)+)")
PLACEHOLDER = re.compile(r"%\(\w+\)s|\{[^}]*\}")
REWORD = """
import { readFileSync } from "node:fs";
const { texts, words } = JSON.parse(readFileSync(0));
const pgettext = (context, text) => words[context + text] ?? text;
globalThis.django = { pgettext, gettext: (text) => pgettext("", text) };
const { inOfficeWords } = await import("./static/js/sheet/glossary.js");
console.log(JSON.stringify(texts.map((text) => inOfficeWords(text))));
"""


def messages():
    for path in (path for pattern in SOURCES for path in ROOT.glob(pattern)):
        if NEVER_IN_THE_SHEET.search(f"/{path.relative_to(ROOT).as_posix()}"):
            continue
        source = path.read_text(encoding="utf-8")
        if path.suffix == ".html":
            source = templatize(source)
        for kind, arguments in CALL.findall(source) if "gettext" in source else []:
            strings = ast.literal_eval(f"[{arguments}]")
            yield from strings[1:] if "p" in kind else strings  # less any context


def text_nodes(message):
    """The page rewords each on its own, so a phrase cannot span a tag."""
    return re.split(r"<[^>]*>", html.unescape(PLACEHOLDER.sub("3", message)))


def in_office_words(messages, words):
    need(program("node"), "Install Node.js 20 or later to test the browser's modules.")
    texts = sorted({text for message in messages for text in text_nodes(message)})
    command = [program("node"), "--input-type=module", "--eval", REWORD]
    asked = json.dumps({"texts": texts, "words": words}).encode()
    output = subprocess.check_output(command, input=asked, cwd=ROOT)
    return dict(zip(texts, json.loads(output), strict=True))


def test_no_message_gives_the_sheet_away():
    shown = in_office_words(messages(), {})
    assert {"You won!", "Daily challenge", "This game is over."} <= set(shown)
    assert {text: telltales(text) for text in shown.values() if telltales(text)} == {}


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_translation_gives_the_sheet_away(language):
    """telltales/LANGUAGE.txt has regular expressions, apart by white space."""
    patterns = (Path(__file__).with_name("telltales") / f"{language}.txt").read_text("utf-8")
    telltale = re.compile("|".join([*patterns.split(), SYMBOLS]), re.IGNORECASE)
    entries = [e for domain in DOMAINS for e in catalog(language, domain) if e.msgctxt != GLOSSARY]
    words = {(e.msgctxt or "") + e.msgid: e.msgstr for e in catalog(language, "djangojs")}
    shown = in_office_words((text for entry in entries for text in forms(entry)), words)
    assert sum(map(bool, map(telltale.search, shown))) > len(shown) / 4  # as they were
    assert {text: found[0] for text in shown.values() if (found := telltale.search(text))} == {}
