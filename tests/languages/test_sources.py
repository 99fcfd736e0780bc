"""Checks on the source, which reach the branches that no tour of the site does."""

import html
import re
from enum import EnumType

import pytest

from games import engine
from games.common.features import feature_modules
from games.common.reasons import Reason
from tests.languages.pseudo import has_english
from tests.server import ROOT

NOT_TEXT = re.compile(
    r"{% blocktranslate.*?endblocktranslate %}"
    r"|{% block (body_class|width) %}.*?{% endblock %}"  # these hold class names
    r"|{% capture as url %}.*?{% endcapture %}"
    r"|{%.*?%}|{{.*?}}|{#.*?#}",
    re.DOTALL,
)
TEXT_ATTRIBUTE = re.compile(
    r'\s(?:aria-label|title|placeholder|alt|data-copied|data-done)="([^"]*)"'
)
LITERAL_DATE_FORMAT = re.compile(r"""\|date:["'](.*?)["']""")
MACHINE_DATE_FORMATS = {"c", "Y-m-d"}
JS_CALL = re.compile(r'\b([np]?gettext)\(\s*(?:"([^"]*)"(?:,\s*"([^"]*)")?)?')
CATALOG_ENTRIES = {
    "gettext": 'msgid "{}"\n',
    "pgettext": 'msgctxt "{}"\nmsgid "{}"\n',
    "ngettext": 'msgid "{}"\nmsgid_plural "{}"\n',
}


def templates():
    for path in sorted((ROOT / "templates").rglob("*.html")):
        name = path.relative_to(ROOT / "templates").as_posix()
        if not name.startswith("admin/"):
            yield name, path.read_text(encoding="utf-8")


def unmarked_text(template):
    markup = NOT_TEXT.sub(" ", template)
    texts = re.split(r"<[^>]*>", markup) + TEXT_ATTRIBUTE.findall(markup)
    return [text.strip() for text in texts if has_english(html.unescape(text))]


def test_templates_have_no_unmarked_text():
    assert [(name, text) for name, source in templates() for text in unmarked_text(source)] == []


def test_date_formats_are_marked():
    formats = {each for _, source in templates() for each in LITERAL_DATE_FORMAT.findall(source)}
    assert formats <= MACHINE_DATE_FORMATS


def test_stylesheets_have_no_text():
    css = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("static/css/*.css"))
    assert re.findall(r'(?<!-)content:[^;]*"[^";]*[A-Za-z][^";]*"', css) == []


@pytest.mark.slow
def test_makemessages_extracts_every_message_in_the_browser_code(catalogs):
    """xgettext silently skips what it cannot read, such as a message in a template literal."""
    catalog = catalogs.path("djangojs").read_text(encoding="utf-8")
    calls = [
        (path.name, *call)
        for path in ROOT.glob("static/js/**/*.js")
        if path.name != "i18n.js"
        for call in JS_CALL.findall(path.read_text(encoding="utf-8"))
    ]
    missed = [
        (name, first, second)
        for name, function, first, second in calls
        if not first or CATALOG_ENTRIES[function].format(first, second) not in catalog
    ]
    assert calls
    assert missed == []


@pytest.mark.slow
def test_makemessages_extracts_every_reason(catalogs):
    catalog = catalogs.path("django").read_text(encoding="utf-8").replace('\\"', '"')
    names = [each for module in feature_modules("reasons") for each in vars(module).values()]
    enums = {engine.Reason, Reason, *(each for each in names if isinstance(each, EnumType))}
    reasons = [reason for enum in enums for reason in enum]
    missed = [reason for reason in reasons if f'msgid "{reason}"\n' not in catalog]
    assert missed == [Reason.INVALID]  # which only passes on msgspec's text
