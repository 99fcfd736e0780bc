import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.backends import need
from tests.browser.chromium import ADVICE, FLAGS, find_chromium
from tests.browser.table import DESKTOP, Table
from tests.decks import OPENING
from tests.languages.pseudo import LANGUAGE, TranslatedServer, has_english, translate
from tests.languages.tour import DEALS, tour

pytestmark = pytest.mark.slow
expect.set_options(timeout=20_000)

RECORD_TEXT = Path(__file__).with_name("record_text.js").read_text(encoding="utf-8")
# <code> holds hashes and notation, and <noscript> holds markup that the browser has not parsed.
# What names its own language is the operator's text, or the name of a language.
SKIPPED = ["script", "noscript", "code", "body [lang]"]
FOR_PLAYERS = {
    *("text", "alt", "aria-label", "placeholder", "title"),
    *(
        "data-copied",
        "aria-valuetext",
        "data-done",
        "data-other-title",
        "data-stake",
        "data-title",
        "og:title",
        "og:description",
    ),
}


@pytest.fixture
def site(catalogs, solver, tmp_path):
    with TranslatedServer(tmp_path, KLONDIKE_SPARE_DEALS="0", **catalogs.env).running() as server:
        server.shell(DEALS)
        # Or it would notice its terms page seconds into the tour, and so serve a new service
        # worker. Chromium can lose a navigation that begins as one worker replaces another.
        server.stop()
        server.launch()
        server.guest().new_game(deal="winnable", max_recycles=9)  # waits for the solver
        yield server
    assert server.log.read_text() == ""


@pytest.fixture
def browser():
    with sync_playwright() as playwright:
        path = find_chromium(playwright)
        need(path, ADVICE)
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


def recorded_table(browser, url, language, record):
    """A visitor who adds to `record` a (kind, text) pair for all that is ever on a page."""
    context = browser.new_context(base_url=url, locale=language, reduced_motion="reduce", **DESKTOP)
    context.expose_function("report", lambda pairs: record.update(map(tuple, pairs)))
    context.add_init_script(f"const SKIPPED = {json.dumps(', '.join(SKIPPED))};\n{RECORD_TEXT}")
    return Table(context.new_page())


def test_the_site_can_be_played_in_another_language_and_shows_no_english(site, browser):
    record = set()
    table, friend = (recorded_table(browser, site.url, LANGUAGE, record) for _ in range(2))
    room_code = re.compile("|".join(tour(table, friend)))
    assert table.errors + friend.errors == []

    texts = {text.strip() for kind, text in record if kind in FOR_PLAYERS}
    assert sorted(text for text in texts if has_english(room_code.sub("", text))) == []
    assert [text for text in texts if "%(" in text] == []  # no placeholder is left unfilled

    # Class names, addresses and the like must not be translated.
    assert [pair for pair in record if pair[0] not in FOR_PLAYERS and not pair[1].isascii()] == []

    # The record does hold templates' text, attributes, announcements and plurals.
    samples = ["Close and play", "Queen of clubs", "Every card is home.", "Undo 2 moves"]
    assert set(map(translate, samples)) <= texts
    assert {text for kind, text in record if kind == "lang"} == {LANGUAGE}


def test_a_refusal_is_worded_for_each_caller(site):
    player = site.guest()
    game = player.new_game(deck=OPENING)
    for language, words in ((LANGUAGE, translate), ("en", str)):
        expected = words("{card} does not go on {target}.").format(card="J♦", target="8♠")
        headers = {"Accept-Language": language, **player.authorization}
        move = {"seq": 1, "move": "JD>3"}
        answer = player.post(f"games/{game['id']}/moves/", json=move, headers=headers).json()
        assert answer == {"code": "illegal_move", "message": expected}
        with site.socket(f"/ws/games/{game['id']}/", headers) as socket:
            socket.receive()
            assert socket.play(1, "JD>3")["message"] == expected
