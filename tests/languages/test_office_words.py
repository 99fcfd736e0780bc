"""Every message has office words for the sheet. If one has not, add to js/sheet/glossary.js."""

import ast
import html
import json
import re
import subprocess

from django.utils.translation import templatize

from tests.backends import need, program
from tests.server import ROOT
from tests.telltales import telltales

SOURCES = ["accounts/**/*.py", "games/**/*.py", "klondike_site/**/*.py"]
SOURCES += ["templates/**/*.html", "static/js/**/*.js"]
NEVER_IN_THE_SHEET = re.compile(r"/(admin|migrations)/|/glossary\.js$")
STRING = r"""u?(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
CALL = re.compile(rf"\b(?:_|(n?p?)gettext(?:_lazy|_noop)?)\(\s*((?:{STRING}[,\s]*)+)")
PLACEHOLDER = re.compile(r"%\(\w+\)s|\{[^}]*\}")
REWORD = """
import { readFileSync } from "node:fs";
import { inOfficeWords } from "./static/js/sheet/glossary.js";
console.log(JSON.stringify(JSON.parse(readFileSync(0)).map((text) => inOfficeWords(text))));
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


def test_no_message_gives_the_sheet_away():
    need(program("node"), "Install Node.js 20 or later to test the browser's modules.")
    texts = sorted({text for message in messages() for text in text_nodes(message)})
    command = [program("node"), "--input-type=module", "--eval", REWORD]
    output = subprocess.check_output(command, input=json.dumps(texts).encode(), cwd=ROOT)
    assert {"You won!", "Daily challenge", "This game is over."} <= set(texts)
    assert {text: telltales(text) for text in json.loads(output) if telltales(text)} == {}
