"""Pausing, and the settings that change how the table plays."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import Table, phone
from tests.decks import OPENING, arranged

pytestmark = pytest.mark.slow

CLOCK_IS = """async stopped => {
  const {results} = await (await fetch("/api/v1/games/")).json();
  return (results[0].clock_at === null) === stopped;
}"""


def expect_paused(table, paused):
    expect(table.card("AH").locator(".front")).to_be_visible(visible=not paused)
    assert any(table.page.evaluate(CLOCK_IS, paused) for _ in range(500))


def test_the_clock_stops_and_the_cards_hide_on_pause_behind_a_dialog_and_in_a_hidden_tab(table):
    table.start(OPENING, "D")
    for stop, go_on in (
        (table.button("Pause").click, table.button("Resume").click),
        (lambda: table.tool("help").click(), table.button("Close and play").click),
        (lambda: table.set_hidden(True), lambda: table.set_hidden(False)),
    ):
        stop()
        expect_paused(table, True)
        table.page.keyboard.press("d")
        go_on()
        expect_paused(table, False)
    assert table.server_game()["seq"] == 1


def test_a_pause_outlives_a_reload_and_shows_on_another_table(table):
    table.start(OPENING, "D")
    other = Table(table.page.context.new_page())
    other.page.goto("/")
    expect(other.page.locator("#time-label")).to_have_text("Time")
    other.wait_for_deal()
    table.button("Pause").click()
    expect(other.page.locator("#time-label")).to_have_text("Paused")
    table.reload()
    expect_paused(table, True)
    table.button("Resume").click()
    expect(other.page.locator("#time-label")).to_have_text("Time")


def test_the_new_dialog_shows_its_error_on_a_phone_on_its_side(new_table):
    table = new_table(phone(667, 375)).start(OPENING, "D")
    table.more_options()
    table.page.get_by_label("Typed").check()
    table.page.get_by_label("52 cards").fill("AH AH")
    table.button("Deal").click()
    expect(table.page.locator("#new-error")).to_be_in_viewport(ratio=0.9)
    table.forgive("400")


def test_safe_cards_go_home_by_themselves_but_not_after_an_undo(table):
    table.start(arranged("AH", "2H", "3H", "KS", "KC", "KD", "KH", stock="9D"))
    table.tool("settings").click()
    table.page.get_by_label("Send safe cards home").check()
    table.page.keyboard.press("Escape")
    expect(table.page.locator("#settings-dialog")).to_be_hidden()
    table.page.clock.install()
    table.draw()
    expect(table.card("2H")).to_have_attribute("data-pile", "H")
    table.page.clock.run_for(1000)
    table.settle()
    assert table.piles()["H"] == ["AH", "2H"]  # a black 2 may yet need the 3

    while "2H" in table.piles()["H"]:
        table.play("U")
        table.settle()
    table.page.clock.run_for(1000)
    assert table.piles()["H"] == ["AH"]


def test_left_handed_on_a_small_phone_shows_the_score_and_says_where_the_stock_is(new_table):
    table = new_table(phone(667, 375)).start(OPENING).prefer(leftHanded=True)
    score, stock, spades = (
        table.page.locator("#score").bounding_box(),
        *map(table.slot, ["stock", "S"]),
    )
    assert spades["x"] + spades["width"] < stock["x"] < score["x"] + score["width"]
    table.tool("help").click()
    expect(table.page.get_by_text("top right")).to_be_visible()
    expect(table.page.get_by_text("top left")).to_be_hidden()
