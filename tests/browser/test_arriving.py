"""Starting the daily, waiting for a busy server, and boards that are pushed."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.decks import EASY, EASY_WIN

pytestmark = pytest.mark.slow

BUSY = {"code": "unavailable", "message": "Busy."}
START = "**/api/v1/daily/*/games/"


def refuse(table, url):
    table.intercept(
        url, lambda route: route.fulfill(status=503, headers={"Retry-After": "1"}, json=BUSY)
    )


def games(table):
    return table.page.request.get("/api/v1/games/").json().get("results", [])


def test_the_daily_starts_at_its_table_and_a_reload_while_waiting_loses_nothing(
    easy_server, new_table
):
    table = new_table(at=easy_server)
    page = table.page
    refuse(table, START)
    page.goto("/daily/")
    table.button("Start the daily").click()
    expect(page.locator("#busy")).to_contain_text("The site is busy")
    expect(page).to_have_url(re.compile(r"/daily/today/play/\?draw=1$"))
    page.reload()
    expect(page.locator("#busy")).to_contain_text("The site is busy")
    assert games(table) == []

    page.unroute(START)
    table.wait_for_deal()
    [game] = games(table)
    assert game["ranked"]
    expect(page).to_have_url(re.compile(f"/games/{game['id']}/$"))
    expect(page.locator("#busy")).to_be_empty()
    page.go_back()
    expect(page.get_by_role("link", name="Continue your attempt")).to_be_visible()
    table.forgive("503")


def test_pages_left_open_learn_that_the_attempt_was_made_elsewhere(easy_server, new_table):
    table = new_table(at=easy_server)
    page, earlier = table.page, table.page.context.new_page()
    earlier.goto("/daily/")
    table.post("/guest/")
    game = table.post("/api/v1/daily/today/games/", draw=1).json()
    page.goto("/daily/")
    table.set_hidden(True)
    table.send(game, "R")
    table.set_hidden(False)
    expect(page.get_by_role("link", name="Review")).to_be_visible()

    earlier.get_by_role("button", name="Start the daily").click()
    expect(earlier.get_by_text("A game on this deal is now practice")).to_be_visible()


def test_only_a_press_of_start_starts_the_daily(easy_server, new_table):
    table = new_table(at=easy_server)
    page, unstarted = table.page, table.page.get_by_text("Nothing has started yet")
    page.goto("/daily/today/play/?draw=1")
    expect(unstarted).to_be_visible()

    refuse(table, START)
    page.goto("/daily/")
    table.button("Start the daily").click()
    expect(page.locator("#busy")).to_contain_text("busy")
    page.go_back()
    page.unroute(START)
    page.go_forward()
    expect(unstarted).to_be_visible()

    refuse(table, START)
    page.goto("/daily/")
    table.button("Start the daily").click()
    expect(page.locator("#busy")).to_contain_text("busy")
    page.goto("/leaderboards/")
    page.unroute(START)
    page.goto("/daily/today/play/?draw=1")
    expect(unstarted).to_be_visible()

    yesterdays = {"address": "/daily/today/play/?draw=1", "day": "2026-01-01", "until": 1e15}
    page.evaluate("mark => sessionStorage['klondike.start'] = mark", json.dumps(yesterdays))
    page.reload()
    expect(unstarted).to_be_visible()
    assert games(table) == []

    table.button("Start the daily").click()
    table.wait_for_deal()
    table.forgive("503")


def test_a_hidden_table_starts_once_it_is_seen(easy_server, new_table):
    table = new_table(at=easy_server)
    page, posts = table.page, []
    page.goto("/daily/")
    page.add_init_script(
        "Object.defineProperty(document, 'hidden', {value: true, configurable: true})"
    )
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    table.button("Start the daily").click()
    page.wait_for_url("**/play/*", wait_until="networkidle")
    assert posts == []
    table.set_hidden(False)
    table.wait_for_deal()


def test_the_busy_notice_shows_over_a_dialog_and_outlasts_it(table):
    page = table.page
    refuse(table, "**/api/v1/games/")
    page.goto("/")
    expect(page.locator("#help-dialog #busy")).to_be_visible()
    table.button("Close and play").click()
    expect(page.locator("body > #busy")).to_be_visible()
    page.unroute("**/api/v1/games/")
    table.wait_for_deal()
    table.forgive("503")


def test_a_table_whose_socket_is_put_off_says_busy(table):
    def put_off(socket):
        socket.send(json.dumps({"type": "error", **BUSY, "retry_after": 30}))

    table.page.route_web_socket("**/ws/games/*/", put_off)
    table.visit()
    expect(table.page.locator("#offline")).to_contain_text("The site is busy")


def test_midnight_offers_the_new_deal_at_once_and_reloads_only_a_visible_page(
    easy_server, new_table
):
    table = new_table(at=easy_server)
    page = table.page
    page.clock.install()
    page.goto("/daily/2026-01-01/")
    page.evaluate("window.isFirstLoad = true")
    table.set_hidden(True)
    page.clock.fast_forward("24:00:00")
    expect(page.locator("#new-deal a")).to_be_visible()
    page.clock.run_for("02:00")
    assert page.evaluate("window.isFirstLoad")
    with page.expect_event("load"):
        table.set_hidden(False)
        page.clock.fast_forward("01:00")


def test_pushed_rows_keep_the_focus_and_only_a_viewers_own_figures_are_fetched(
    easy_server, new_table
):
    def finish(name, *moves):
        visitor = new_table(at=easy_server)
        visitor.page.goto("/accounts/signup/")
        visitor.page.get_by_label("Name").fill(name)
        visitor.page.get_by_label("Password").fill("a long enough phrase")
        visitor.button("Sign up").click()
        visitor.wait_for_deal()
        visitor.send(visitor.post("/api/v1/daily/today/games/", draw=3).json(), *moves, "R")
        return visitor.page

    own, stranger, fetches = finish("slower"), new_table(at=easy_server).page, []
    stranger.on("request", lambda r: r.resource_type == "fetch" and fetches.append(r.url))
    for page in (own, stranger):
        page.goto("/daily/?draw=3")
        page.locator(".ranks").get_by_role("link", name="slower").focus()
    rank = int(own.locator("#rank").text_content())

    finish("faster", *map(str, EASY_WIN[:4]))
    for page in (own, stranger):
        expect(page.locator("tr:has-text('faster') ~ tr a:focus")).to_have_text("slower")
    expect(own.locator("tr.mine td").first).to_have_text(str(rank + 1))
    expect(own.locator("#rank")).to_have_text(str(rank + 1))
    expect(own.locator("tr.mine a:focus")).to_have_text("slower")
    assert fetches == []


def test_the_daily_table_leads_to_an_attempt_that_is_under_way(easy_server, new_table):
    table = new_table(at=easy_server)
    page = table.page
    page.goto("/daily/today/play/?draw=1")
    table.button("Start the daily").click()
    table.wait_for_deal()
    [game] = games(table)
    page.goto("/daily/today/play/?draw=1")
    expect(page).to_have_url(re.compile(f"/games/{game['id']}/$"))


def test_a_deal_that_was_put_off_ends_no_game_that_its_player_went_back_to(table):
    page, deal = table.page, "**/api/v1/games/"
    table.start(EASY)
    before = games(table)
    refuse(table, deal)
    page.locator("#new").click()
    table.button("Deal").click()
    expect(page.locator("#busy")).to_contain_text("busy")
    page.keyboard.press("Escape")
    page.unroute(deal)
    expect(page.locator("#busy")).to_be_empty()
    assert games(table) == before
    table.forgive("503")


def test_a_search_shows_until_its_cancellation_has_been_heard(new_table):
    table = new_table()
    page, ticket = table.page, "**/api/v1/quick-match/*"
    page.goto("/race/")
    page.locator("#find").click()
    expect(page.locator("#searching")).to_be_visible()
    refuse(table, ticket)
    page.locator("#cancel").click()
    expect(page.locator("#busy")).to_contain_text("busy")
    expect(page.locator("#find")).to_be_hidden()
    page.unroute(ticket)
    expect(page.locator("#find")).to_be_visible()
    assert not page.request.get("/api/v1/quick-match/").json()["queued"]
    table.forgive("503")
