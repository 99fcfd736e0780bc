"""The sheet never gives itself away: by its words, by a key, or by a change of page."""

import secrets
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.test_sheet import cell, enter
from tests.client import PASSWORD
from tests.decks import EASY, EASY_WIN, HOPELESS, OPENING, TRAP, arranged
from tests.telltales import telltales

pytestmark = pytest.mark.slow

WATCH_VISIBLE = Path(__file__).with_name("watch_visible.js")
# Each of the stock's first cards can go home as soon as it is on top of the waste.
ACES = arranged("KS", stock="AC AD AH")
# As Safari on a phone sends it: each tap says that it is the first.
DOUBLE_TAP_UNCOUNTED = """cell => {
  const tap = {bubbles: true, pointerType: "touch", detail: 1};
  const types = ["pointerdown", "click", "pointerdown", "click"];
  for (const event of types.map((type) => new PointerEvent(type, tap))) cell.dispatchEvent(event);
}"""


def in_sheet(table, deck, *moves, **rules):
    table.start(deck, *moves, **rules).prefer(welcomedToSheet=True)
    table.page.keyboard.press("s")
    expect(cell(table, "Backlog")).to_be_visible()
    return table.page


def shows(table, selector):
    expect(table.page.locator(selector).first).to_be_visible()


def is_covered(page):
    expect(page.get_by_text("Salaries")).to_be_visible()
    expect(page.locator("main")).to_be_hidden()


def menu(table, target):
    table.page.locator(f"[data-presses*={target}]").first.click()


def next_game(table, deck, *moves, **rules):
    request = {"deck": deck, "replaces": table.server_game()["id"], **rules}
    table.send(table.post("/api/v1/games/", **request).json(), *moves)
    table.page.goto("/sheet/")
    expect(cell(table, "Backlog")).to_be_visible()


def solo_games(table):
    page = table.page
    next_game(table, OPENING)
    for typed in ("8C 1", "JD", "JD F", "what"):
        enter(table, typed)
        shows(table, "#toast")
        yield f"refusal {typed}"
    table.button("Help").click()
    yield "guide"
    page.click("#sheet-guide .primary")
    menu(table, "settings")
    yield "settings"
    page.click("[data-opens=keys-dialog]")
    yield "keys"
    page.reload()
    menu(table, "new")
    page.click("#new-more summary")
    for deal in ("winnable", "random", "number", "deck"):
        page.check(f"[name=deal][value={deal}]")
        yield f"new {deal}"
    page.fill("[name=deck]", "AS AS")
    page.click("#new-form .primary")
    shows(table, "#new-error")
    table.forgive("400")
    yield "the server's refusal"

    next_game(table, HOPELESS, *"D" * 8, draw=3)
    shows(table, "#offer button")
    yield "stuck"
    next_game(table, TRAP, *"DDD", max_recycles=0)
    menu(table, "hint")
    shows(table, "#offer button")
    yield "no way to win"
    table.send(table.server_game(), "R")
    page.goto(f"/replays/{table.server_game()['id']}/#review")
    shows(table, "#show-line")
    page.click("main summary")
    yield "review"
    next_game(table, EASY, *EASY_WIN[:-2])
    enter(table, EASY_WIN[-2])
    page.click("#offer button:text-is('Details')")
    yield "result"
    page.goto(f"/challenge/{table.server_game()['id']}/")
    yield "challenge"


def resign(table):
    expect(cell(table, "24")).to_be_visible()
    menu(table, "resign")
    shows(table, "#offer .primary")
    yield "resigning"
    table.page.click("#offer .primary")


def the_daily_and_an_account(table):
    page = table.page
    page.goto("/daily/")
    yield "daily"
    page.click("#start")
    yield from resign(table)
    shows(table, "#offer button:text-is('Details')")
    for path in ("/daily/", "/accounts/login/", "/nowhere/", "/accounts/signup/"):
        page.goto(path)
        yield path
    table.forgive("404")
    page.fill("[name=username]", f"ann{secrets.token_hex(4)}")
    page.fill("[name=password1]", PASSWORD)
    page.click("main .primary")
    expect(cell(table, "Backlog")).to_be_visible()
    names = ("", "scores/", "streaks/", "ratings/", "ladder/")
    boards = [f"/leaderboards/{name}" for name in names]
    for path in (*boards, "/ladder/", "/me/", "/accounts/", "/accounts/delete/", "/rules/"):
        page.goto(path)
        yield path


def races(table, friend):
    page = table.page
    page.goto("/race/")
    yield "hub"
    page.click("#create")
    shows(table, "#seats li")
    friend.page.goto(page.url)
    friend.page.click("#join")
    expect(page.locator("#seats li")).to_have_count(2)
    yield "lobby"
    page.click("#start")
    friend.wait_for_deal()
    friend.page.click("#rivals .reactions button >> nth=0")
    yield from resign(table)
    shows(table, "#watching")
    yield "watching"
    friend.page.click("#resign")
    friend.page.click("#offer .primary")
    shows(table, "#results")
    yield "results"
    page.goto(f"{page.url}replay/")
    shows(table, ".lane")
    yield "race replay"
    page.goto("/race/")
    page.click("[data-level=easy] >> visible=true")
    expect(cell(table, "24")).to_be_visible()
    yield "against a bot"


def test_nothing_that_is_ever_visible_gives_the_sheet_away(warm_server, new_table):
    table, friend, seen = new_table(), new_table(), set()
    page = in_sheet(table, OPENING)
    page.expose_function("report", lambda texts: seen.update(texts))
    page.add_init_script(path=WATCH_VISIBLE)
    for part in (solo_games(table), the_daily_and_an_account(table), races(table, friend)):
        for _stop in part:
            page.evaluate("look()")
    assert {text: telltales(text) for text in seen if telltales(text)} == {}
    assert {'"8C is out of sequence for Unit 1."', "Reconciliation complete", "Day book"} <= seen


def test_a_screen_reader_still_gets_the_cards(table):
    page = in_sheet(table, OPENING)
    cell(table, "JD").click()
    expect(page.locator("#toast .unseen")).to_have_text("The Jack of diamonds has nowhere to go.")
    expect(cell(table, "JD")).to_have_accessible_name("Column 6: Jack of diamonds")
    cell(table, "7H").click()
    expect(page.locator("#announcer")).to_contain_text("7 of hearts to column 3.")
    next_game(table, HOPELESS, *"D" * 8, draw=3)
    shows(table, "#offer [aria-hidden]")
    heard = page.locator("#offer p").aria_snapshot()
    assert ("this game is lost" in heard, "reconciled" in heard) == (True, False)


def test_the_true_words_come_back_with_the_table(table):
    page = in_sheet(table, HOPELESS, *"D" * 8, draw=3)
    expect(page.locator("#offer .primary")).to_have_text("Close sheet")
    table.button("View").click()
    expect(page.locator("#offer .primary")).to_have_text("Give up")
    assert page.locator("#offer p").inner_html() == "No useful moves are left: this game is lost."
    table.button("New").click()
    expect(page.get_by_role("heading", name="New game")).to_be_visible()
    expect(page.locator("[name=deck]")).to_have_attribute("placeholder", "7H 10S A♦ …")


def test_a_name_and_a_result_to_share_are_left_alone(new_table, easy_server):
    table = new_table(at=easy_server)
    page = in_sheet(table, OPENING)
    code = table.post("/api/v1/races/", name="Card King").json()["code"]
    page.goto(f"/race/{code}/")
    expect(page.locator("#lobby h1")).to_have_text(f"Workspace {code}")
    expect(page.locator("#seats bdi")).to_have_text("Card King")
    table.send(table.post("/api/v1/daily/today/games/", draw=1).json(), "R")
    page.goto("/daily/")
    expect(page.locator("#share-line")).to_be_hidden()
    expect(page.locator("#share-line")).to_contain_text("Klondike")


def test_a_replay_is_a_grid_that_follows_the_moves(table):
    page = in_sheet(table, OPENING, "7H>3", "D")
    page.goto(f"/replays/{table.server_game()['id']}/")
    expect(page.locator("#moves")).to_have_text("2/2")
    column_c = page.locator(".board tbody td:nth-of-type(3):not(:empty)")
    expect(column_c).to_have_text(["Next", "Unit 3", "n/a", "n/a", "8S", "7H"])
    expect(column_c.last).to_be_visible()


def test_typing_in_a_cell_goes_to_the_formula_bar(table):
    page = in_sheet(table, arranged("AS", "2S"))
    for typed, seq in (("AS F", 1), ("2S F", 2), ("d", 3), ("U", 4)):
        page.keyboard.type(typed)
        expect(page.locator("#formula")).to_have_value(typed)
        page.keyboard.press("Enter")
        expect(page.locator("#sheet .cursor")).to_be_focused()
        table.settle()
        assert table.server_game()["seq"] == seq
    page.keyboard.press("?")
    page.click("#keys-dialog .close")
    page.keyboard.type("s\nsales, south\n")
    expect(page.locator("#formula")).to_have_value("sales, south")
    expect(page.locator("html")).to_have_attribute("data-view", "sheet")
    page.keyboard.type("n\n")
    shows(table, "#new-dialog")


def test_a_hidden_game_stays_hidden_on_a_reload_another_page_and_back(table):
    page = in_sheet(table, OPENING)
    page.goto("/rules/")  # which a browser may cache
    page.goto("/sheet/")
    page.keyboard.press("Escape")
    for go in (page.reload, page.go_back, page.go_back, lambda: page.goto("/")):
        go()
        is_covered(page)
    page.keyboard.press("Escape")
    page.reload()
    expect(cell(table, "24")).to_be_visible()


def test_a_hidden_game_stays_hidden_through_help_the_menus_and_typing(table):
    page = in_sheet(table, OPENING)
    table.button("Window").click()
    page.keyboard.type("s d")
    is_covered(page)
    table.button("Help").click()
    page.keyboard.press("Escape")
    expect(page.locator("dialog[open]")).to_have_count(0)
    is_covered(page)
    table.button("View").click()
    is_covered(page)
    page.keyboard.press("Escape")
    expect(page.locator("#sheet .cursor")).to_be_focused()
    assert table.server_game()["seq"] == 0


def test_hiding_the_game_hides_it_in_every_tab(table):
    page = table.start(OPENING).prefer(welcomedToSheet=True).page
    other = page.context.new_page()
    other.goto("/sheet/")
    other.keyboard.press("Escape")
    is_covered(page)


def test_a_double_click_plays_one_card_but_draws_twice(table):
    page = in_sheet(table, ACES, "D")
    cell(table, "23").dblclick()
    expect(cell(table, "AH")).to_be_visible()
    waste = page.locator("#sheet tbody tr:nth-child(2) td").nth(1)
    waste.dblclick()
    table.settle()
    expect(waste).to_have_text("AD")
    cell(table, "KS").click()  # so that the next press on the waste is a first one
    waste.evaluate(DOUBLE_TAP_UNCOUNTED)
    table.settle()
    expect(waste).to_have_text("AC")


def test_a_paused_sheet_shows_no_cards_and_takes_no_moves(table):
    page = in_sheet(table, OPENING)
    enter(table, "AH F")
    enter(table, "P")
    expect(cell(table, "7H")).to_have_count(0)
    page.keyboard.press("Enter")
    enter(table, "7H 3")
    table.page.locator("#resume").click()
    expect(cell(table, "7H")).to_have_accessible_name("Column 2: 7 of hearts")
    expect(cell(table, "24")).to_be_visible()
