"""CONTRIBUTING.md says how to check one language, or some pages."""

import json
import os
import re
from collections import defaultdict
from pathlib import Path

import pytest
from django.conf import settings
from django.urls import get_resolver, is_valid_path
from playwright.sync_api import Error as PlaywrightError

from tests.backends import SQLITE, need
from tests.browser.fit.stops import LEFT_OUT, MAY_SCROLL, STOPS
from tests.browser.table import Table, phone
from tests.browser.test_offline import leave_games
from tests.server import NO_SOLVER, Server, first_start
from tests.shared import once
from tests.site.test_sweep import routes

HERE = Path(__file__).parent
FIND_FAULTS = (HERE / "faults.js").read_text(encoding="utf-8")
FONTS = ["truetype/dejavu/DejaVuSerif.ttf", "truetype/liberation", "opentype/noto"]
SCREENS = [{"width": 320, "height": 568}, {"width": 360, "height": 640}]
# By script, so that a control that cannot be reached is reported with the other faults.
PRESS = """(selector) => {
  const control = document.querySelector(selector);
  for (const dialog of document.querySelectorAll("dialog[open]"))
    if (!dialog.contains(control)) dialog.close();
  control.click();
}"""
# Playwright's own wait would load a large script into each page.
WAIT_FOR = """async (selector) => {
  const end = performance.now() + 60_000;
  while (!document.querySelector(selector)?.checkVisibility()) {
    if (performance.now() > end) throw new Error(`${selector} never shows`);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}"""
DIALOG_IDS = r'<(?=dialog|[^>]* role="dialog")[^>]* id="(.+?)"'
FILL = """
import json
from tests.browser.fit.full_site import full_site
print(json.dumps(full_site()))
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    options = {"KLONDIKE_RATE_LIMITS": "off", "KLONDIKE_SMTP_URL": "console"}
    server = Server(tmp_path_factory.mktemp("full"), **SQLITE, **NO_SOLVER, **options)
    server.copy_from(once("site", first_start))
    server.names = json.loads(server.shell(FILL))
    with server.running():
        yield server


@pytest.fixture(scope="module")
def browser(launch):
    """With only the fonts in fonts.conf."""
    has_fonts = all(Path("/usr/share/fonts", each).exists() for each in FONTS)
    need(has_fonts, "The fonts are missing: run .ci/system-packages.")
    with launch(env={**os.environ, "FONTCONFIG_FILE": str(HERE / "fonts.conf")}) as browser:
        yield browser


def faults_on(page, within="body"):
    options = {"within": within, "mayScroll": ", ".join(MAY_SCROLL), **page.viewport_size}
    return page.evaluate(FIND_FAULTS, options)


def faults_at_each_width(page, within):
    """It begins at the width that the page has, which saves a resize."""
    for screen in sorted(SCREENS, key=lambda screen: screen != page.viewport_size):
        page.set_viewport_size(screen)
        yield from ((screen["width"], fault) for fault in faults_on(page, within))


def parts_of(stop, page):
    """Takes the stop's steps, and yields a selector of what each shows."""
    page.evaluate(WAIT_FOR, stop.ready)
    yield "body"
    for control, result in stop.steps:
        page.evaluate(PRESS, control)
        page.evaluate(WAIT_FOR, result)
        yield result


def go_to(stop, page, site, language):
    session = site.names["sessions"][stop.by.format(language=language)] if stop.by else ""
    cookies = {
        settings.SESSION_COOKIE_NAME: session,
        "klondike_view": "sheet" if stop.in_sheet else "table",
        "klondike_covered": "false",
    }
    page.context.add_cookies(
        [{"name": name, "value": value, "url": site.url} for name, value in cookies.items()]
    )
    response = page.goto(stop.path.format_map(site.names))
    assert (response.status, "?next=" in page.url) == (stop.status, False), stop


@pytest.mark.slow
@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_every_page_fits(browser, site, language):
    options = {"locale": language, "reduced_motion": "reduce", "service_workers": "block"}
    places = defaultdict(list)  # of each fault, since one in a shared part is on many pages
    with browser.new_page(base_url=site.url, **phone(320, 568), **options) as page:
        leave_games(Table(page), {"account": "another"})  # for the dialog of unsent games
        for stop in STOPS:
            if not re.search(os.environ.get("FIT_PATHS", ""), stop.path):
                continue
            go_to(stop, page, site, language)
            try:
                for part in parts_of(stop, page):
                    for width, fault in faults_at_each_width(page, part):
                        places[fault].append(f"{stop}, {part}, {width} px")
            except PlaywrightError as error:
                places[error.message].append(str(stop))
    report = (f"{fault}\n    {at[0]}, and {len(at) - 1} more" for fault, at in places.items())
    if places:
        pytest.fail("\n".join(report), pytrace=False)


SHOWN_ROWS = """() => [...document.querySelectorAll("#rows li:not(.unseen)")].map((row) => ({
  name: row.querySelector("bdi").textContent,
  size: parseFloat(getComputedStyle(row).fontSize),
  bottom: row.getBoundingClientRect().bottom,
}))"""


@pytest.mark.slow
@pytest.mark.parametrize(("width", "height", "smallest"), [(1920, 1080, 30), (1280, 720, 20)])
def test_a_full_wall_turns_pages_and_keeps_its_type_large(browser, site, width, height, smallest):
    with browser.new_page(viewport={"width": width, "height": height}) as page:
        page.clock.install()
        page.goto(f"{site.url}/walls/{site.names['wall']}/")
        page.clock.pause_at(page.evaluate("Date.now() / 1000 + 600"))
        rows = []
        for _ in range(3):
            rows += page.evaluate(SHOWN_ROWS)
            page.clock.run_for(8000)
    assert len({row["name"] for row in rows}) == 40
    assert min(row["size"] for row in rows) >= smallest
    assert max(row["bottom"] for row in rows) <= height


FITS = """
<style>body {margin: 0} .cut {width: 60px; overflow: hidden; white-space: nowrap}</style>
<p>Words that wrap between one another, as these must on a narrow phone. <a href="#">A link</a></p>
<p class="cut" style="text-overflow: ellipsis"><a href="#">A name that is cut short</a></p>
<p style="overflow-wrap: anywhere">Donaudampfschifffahrtsgesellschaftskapitaenswitwenrente</p>
<button style="margin-top: 2000px">Far down</button>
"""
PLANTED = {
    "the page scrolls sideways": '<hr style="width: 330px">',
    "scrolls sideways": '<div style="overflow: auto"><hr style="width: 330px"></div>',
    "text sticks out": '<p class="cut">Text that is cut off</p>',
    "a word is broken": '<p style="width: 30px; overflow-wrap: anywhere">Spieler</p>',
    "a control has no size": '<a href="#"></a>',
    "a control is clipped": '<p class="cut"><input><input></p>',
    "a control is off the screen": '<input style="position: fixed; top: 900px">',
    "a control is covered": '<p><input></p><p style="position: relative; top: -40px">A<br>B</p>',
}


@pytest.mark.slow
def test_the_check_finds_each_kind_of_fault_and_nothing_else(browser):
    with browser.new_page(viewport=SCREENS[0]) as page:

        def kinds_in(html):
            page.set_content(f"<!doctype html>{FITS}{html}")
            return [fault.partition(":")[0] for fault in faults_on(page)]

        assert kinds_in("") == []
        for kind, html in PLANTED.items():
            assert kinds_in(html) == [kind]
            assert kinds_in(f"<details><summary>More</summary>{html}</details>") == [kind]


def test_every_route_is_visited_or_left_out_for_a_reason():
    paths = (re.sub(r"\{.*?\}", "1-1", stop.path).partition("?")[0] for stop in STOPS)
    visited = {match.route.removeprefix("^") for match in map(is_valid_path, paths) if match}
    unvisited = {route for route, _ in routes(get_resolver().url_patterns)} - visited
    excuses = [pattern for patterns in LEFT_OUT.values() for pattern in patterns]
    assert {route for route in unvisited if not re.match("|".join(excuses), route)} == set()
    assert [each for each in excuses if not any(re.match(each, r) for r in unvisited)] == []


def test_every_dialog_is_opened():
    templates = Path(settings.TEMPLATES[0]["DIRS"][0]).rglob("*.html")
    html = "".join(path.read_text(encoding="utf-8") for path in templates)
    dialogs = {f"#{name}" for name in re.findall(DIALOG_IDS, html)}
    assert {"#help-dialog", "#result"} <= dialogs
    assert dialogs - {result for stop in STOPS for _, result in stop.steps} == set()
