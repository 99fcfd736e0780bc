"""Puzzles with no signal, with a real service worker. The signal goes by stopping the server."""

import shutil

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.browser.puzzling import puzzle_on, solve
from tests.browser.table import phone
from tests.browser.test_offline import assert_accessible, no_signal
from tests.server import ROOT

pytestmark = pytest.mark.slow

KEPT_PAGE = "async () => (await (await caches.match('/puzzles/offline/'))?.text()) ?? ''"
KEPT = "async () => (await (await caches.open('klondike.puzzles')).keys()).map(({url}) => url)"
UNSENT = "JSON.parse(localStorage['klondike.puzzle-attempts']).attempts.length"


def wait_until_kept(page, text="<html"):
    for _ in range(100):
        if text in page.evaluate(KEPT_PAGE):
            return page.evaluate("navigator.locks.request('klondike.puzzles', () => {})")
        page.wait_for_timeout(200)
    return pytest.fail("The puzzles are not kept")


def test_puzzles_go_on_with_no_signal_and_count_once_it_is_back(site, open_browser):
    table = open_browser(**phone()).visit()
    page = table.page
    page.wait_for_function("() => navigator.serviceWorker.controller")
    assert len(page.evaluate("caches.keys()")) == 1  # the table's
    page.goto("/puzzles/next/")
    rated = puzzle_on(table)
    wait_until_kept(page)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")

    with no_signal(site):
        page.reload()
        assert solve(table) == rated
        expect(page.locator("#note")).to_have_text("Your result is rated when the signal returns.")
        page.click("#next")
        expect(page.locator("#note")).to_contain_text("this puzzle is unrated")
        solved = solve(table)

        table = open_browser(**phone())  # the next day
        page = table.page
        page.goto("/")
        table.button("Puzzles", "#offer").click()
        page.wait_for_url("**/puzzles/next/")
        assert puzzle_on(table) not in (rated, solved)
        page.click("#all-puzzles")
        expect(page.locator("#themes-dialog")).to_be_visible()
        assert_accessible(table)
        page.get_by_role("link", name="Split a run").click()
        page.wait_for_url("**/?theme=split_run")
        missed = puzzle_on(table)
        assert "split_run" in missed.themes
        page.click("#solution")
        expect(page.locator("#step-forward")).to_be_visible()
        page.goto("/puzzles/streak/")
        expect(page.locator("#note")).to_contain_text("Your streak waits for a signal")
        page.goto(f"/puzzles/{solved.id}/")
        assert puzzle_on(table) == solved
        assert page.evaluate(UNSENT) == 3

    page.evaluate("dispatchEvent(new Event('online'))")
    page.wait_for_function(f"() => {UNSENT} === 0")
    results = page.request.get("/api/v1/puzzles/").json()
    assert [(each["puzzle"], each["solved"], each["rated"]) for each in results["recent"]] == [
        (missed.id, False, False),
        (solved.id, True, False),
        (rated.id, True, True),
    ]
    assert (results["rated_attempts"], bool(results["next_retry_at"])) == (1, True)


@pytest.mark.full
def test_kept_puzzles_follow_a_new_release_and_language_and_outlast_a_failed_update(
    site, open_browser, tmp_path
):
    table = open_browser(locale="de")
    page = table.page
    page.goto("/puzzles/")
    wait_until_kept(page, 'lang="de"')
    with no_signal(site):
        page.evaluate("navigator.serviceWorker.controller.postMessage('keep-puzzles')")
        page.goto("/puzzles/next/")
        expect(page.locator("#note")).to_contain_text("Ohne Verbindung")
        page.goto("about:blank")
        site.root = tmp_path / "new"
        shutil.copytree(ROOT, site.root, ignore=shutil.ignore_patterns(".*", "node_modules"))
        with (site.root / "static/bundles/js/puzzles/puzzle-page.js").open("a") as script:
            script.write('document.body.dataset.version = "new";')
    page.context.add_cookies(
        [{"name": settings.LANGUAGE_COOKIE_NAME, "value": "fr", "url": site.url}]
    )
    page.goto("/rules/")  # which is no page of puzzles
    wait_until_kept(page, 'lang="fr"')
    with no_signal(site):
        page.goto("/puzzles/next/")
        expect(page.locator("#note")).to_contain_text("Sans réseau")
        expect(page.locator("body")).to_have_attribute("data-version", "new")
        assert sum("puzzle-page" in url for url in page.evaluate(KEPT)) == 1
