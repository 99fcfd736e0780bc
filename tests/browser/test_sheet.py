import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import MOTION
from tests.decks import EASY, EASY_WIN, OPENING

GIVEAWAYS = re.compile("klondike|solitaire|score|card|[♣♦♥♠]", re.IGNORECASE)
SHEET_SCRIPTS = re.compile(r"/js/(sheet/|table/sheet\.)")
COMPLAIN_OF_SOUND = """() => {
  for (const source of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
    source.prototype.start = () => console.error("A sound was played");
  }
}"""


def cell(table, text):
    return table.page.locator("#sheet td").filter(has_text=re.compile(f"^{text}$")).first


def enter(table, text):
    table.page.get_by_label("Formula").fill(text)
    table.page.keyboard.press("Enter")


def open_sheet(table):
    table.page.goto("/sheet/")
    table.button("OK").click()
    expect(cell(table, "24")).to_be_visible()
    return table


@pytest.mark.slow
def test_a_game_is_won_in_the_sheet_in_silence_switching_views_on_the_way(new_table):
    table = new_table(**MOTION)  # or there would be no cascade to suppress
    page = table.start(EASY).page
    table.play(EASY_WIN[0])
    page.keyboard.press("s")
    table.button("OK").click()
    page.evaluate(COMPLAIN_OF_SOUND)
    assert (page.url.endswith("/sheet/"), page.title()) == (True, "Q3 forecast (draft)")
    assert not GIVEAWAYS.search(page.locator("#sheet").inner_text())

    cell(table, "2C").click()
    cell(table, "3C").click()
    table.settle()
    for key in ("ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(cell(table, "5C")).to_be_visible()
    page.keyboard.press("=")
    for typed in ("5♣ to f\n", "6c\n"):
        page.keyboard.type(typed)
        table.settle()
    expect(cell(table, "75.00")).to_be_visible()

    table.button("View").click()
    assert (page.url.endswith("/sheet/"), len(table.piles()["C"])) == (False, 6)
    table.tool("to-sheet").click()
    formulas = 21
    table.send(table.server_game(), *EASY_WIN[6 : -1 - formulas])
    expect(page.locator("#moves")).to_have_text(str(len(EASY_WIN) - 1 - formulas))
    for move in EASY_WIN[-1 - formulas : -1]:
        enter(table, move.replace("T", "10").lower())
        table.settle()
    expect(page.locator("#offer")).to_contain_text("All items reconciled. Total: 745.")
    expect(page.locator("canvas, dialog[open]")).to_have_count(0)


@pytest.mark.slow
def test_the_sheet_is_fetched_at_its_first_use_and_hides_the_cards_before_it_arrives(table):
    held = table.hold(SHEET_SCRIPTS)
    page = table.start(OPENING).page
    assert held == []
    page.keyboard.press("s")
    expect(table.button("View")).to_be_visible()
    expect(page.locator("#board")).to_be_hidden()
    expect(page.locator("main")).to_have_css("opacity", "0")
    assert held
    page.unroute(SHEET_SCRIPTS)  # which lets them go
    expect(page.locator("main")).to_have_css("opacity", "1")
    table.button("OK").click()
    expect(page.locator("#sheet .cursor")).to_be_focused()


@pytest.mark.slow
def test_a_page_that_cannot_fetch_the_sheet_reloads_into_it(table):
    page = table.start(OPENING).page
    table.intercept(
        re.compile(r"/js/table/sheet\."), lambda route: route.fulfill(status=404), times=1
    )
    page.keyboard.press("s")
    expect(cell(table, "24")).to_be_visible()
    table.forgive("404")


@pytest.mark.slow
def test_a_page_that_cannot_reach_the_server_reloads_only_once_it_can(table):
    page = table.start(OPENING).page
    table.intercept("**/*", lambda route: route.abort())
    with page.expect_event("requestfailed", lambda request: request.method == "HEAD"):
        page.keyboard.press("s")
    expect(page.locator("#sheet-guide")).to_have_css("opacity", "1")
    page.unroute("**/*")
    expect(cell(table, "24")).to_be_visible()
    table.forgive("ERR_FAILED")


@pytest.mark.slow
def test_a_bad_formula_is_explained_and_kept(table):
    table.start(OPENING)
    open_sheet(table)
    for text, says in (("=SUM(A1)", "Type a card and a unit"), ("jd 1", "cannot go to column 1")):
        enter(table, text)
        expect(table.page.locator("#toast")).to_contain_text(says)
        expect(table.page.get_by_label("Formula")).to_have_value(text)
    assert table.server_game()["seq"] == 0


@pytest.mark.slow
def test_an_undo_that_only_the_server_can_work_out_clears_the_formula(table):
    table.start(EASY).play(EASY_WIN[0])
    table.settle()
    open_sheet(table)
    enter(table, "u")
    expect(table.page.get_by_label("Formula")).to_have_value("")
    expect(cell(table, "AC")).to_be_visible()


@pytest.mark.slow
def test_one_key_hides_the_game_and_brings_it_back(table):
    page = open_sheet(table).page
    table.button("File").click()
    page.keyboard.press("Escape")
    expect(page.get_by_text("Salaries")).to_be_visible()
    assert not re.search(
        r"Backlog|\b(10|[A2-9JQK])[CDHS]\b|New sheet|draft\b(?!\))", page.inner_text("body")
    )
    assert not GIVEAWAYS.search(page.inner_text("body") + page.title())
    page.keyboard.press("d")
    page.keyboard.press("Escape")
    expect(cell(table, "24")).to_be_visible()
    expect(page.get_by_text("Salaries")).to_be_hidden()


@pytest.mark.slow
def test_the_daily_and_a_race_are_played_without_leaving_the_sheet(warm_server, table):
    page = open_sheet(table).page
    for tab, start, kind in (
        ("Day book", "Start the day book", "daily"),
        ("Team", "Novice macro", "race"),
    ):
        page.get_by_role("link", name=tab).click()
        table.button(start).click()
        cell(table, "24").click()
        expect(cell(table, "23")).to_be_visible()
        table.settle()
        assert (table.server_game()["kind"], page.title()) == (kind, "Q3 forecast (draft)")
        expect(page.locator(".bar")).to_be_hidden()


@pytest.mark.slow
def test_the_key_that_opens_a_loaded_sheet_leaves_the_focus_on_a_cell(table):
    page = table.start(OPENING).page
    page.keyboard.press("s")
    table.button("OK").click()
    table.button("View").click()
    page.keyboard.press("s")
    expect(page.locator("#sheet .cursor")).to_be_focused()
