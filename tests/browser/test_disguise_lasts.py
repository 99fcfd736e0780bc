"""The sheet holds in other tabs, after a restart and with no connection."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_disguise import WATCH_VISIBLE, in_sheet, is_covered
from tests.decks import OPENING
from tests.telltales import telltales

pytestmark = pytest.mark.slow

TITLE = "Q3 forecast (draft)"
SOLVER_ROUTES = "**/api/v1/games/*/{review,analysis}/"  # slow, and not needed here


def tab(table, path):
    page = table.page.context.new_page()
    page.goto(path)
    return page


def test_every_tab_has_the_same_view(table):
    page = table.start(OPENING).prefer(welcomedToSheet=True).page
    earlier = tab(table, "/rules/")
    page.keyboard.press("s")
    expect(earlier).to_have_title(TITLE)
    expect(tab(table, "/language/")).to_have_title(TITLE)
    table.button("View").click()
    expect(earlier).to_have_title("Rules · Klondike")
    tab(table, "/sheet/")
    expect(earlier).to_have_title(TITLE)


def test_the_sheet_and_its_cover_outlast_the_browser(table, new_table):
    in_sheet(table, OPENING).keyboard.press("Escape")
    restarted = new_table().page
    restarted.context.add_cookies([c for c in table.page.context.cookies() if c["expires"] > 0])
    restarted.goto("/")
    is_covered(restarted)
    assert "klondike_view=sheet" in restarted.evaluate("document.cookie")


def test_the_offline_table_and_what_is_there_to_copy_give_nothing_away(table):
    page, seen = in_sheet(table, OPENING), set()
    game = table.server_game()
    table.send(game, "R")
    table.hold(SOLVER_ROUTES)
    page.expose_function("report", lambda texts: seen.update(texts))
    page.add_init_script(path=WATCH_VISIBLE)
    # Frames are reported, but a tab shows its title before the first of them.
    assert not telltales(page.request.get("/offline/").text().split("</title>")[0].split(">")[-1])
    for path in ("/offline/", "/leaderboards/scores/", f"/replays/{game['id']}/"):
        page.goto(path)
        page.evaluate("for (const each of document.querySelectorAll('details')) each.open = true")
        page.evaluate("look()")
    assert {text: telltales(text) for text in seen if telltales(text)} == {}
    assert {"Paste this into a page", "A PS summary"} <= seen


def test_a_sheet_that_cannot_be_fetched_says_so(table):
    page = table.start(OPENING).prefer(welcomedToSheet=True).page
    table.intercept("**/*", lambda route: route.abort())
    page.keyboard.press("s")
    expect(page.get_by_text("This sheet opens when the connection returns")).to_be_visible()
    table.button("View").click()
    expect(page.locator("#board")).to_be_visible()
    expect(page.get_by_text("This sheet opens when the connection returns")).to_be_hidden()
    table.tolerate("ERR_FAILED")


def test_the_graph_of_chances_is_dark_on_white(table):
    page = in_sheet(table, OPENING)
    game = table.server_game()
    table.send(game, "R")
    table.hold(SOLVER_ROUTES)
    page.goto(f"/replays/{game['id']}/")
    expect(page.locator("#chances polyline")).to_have_css("stroke", "rgb(53, 89, 127)")
    expect(page.locator("#chances")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
