"""A first visitor's day, by taps on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import MOTION, RANKING, phone
from tests.decks import EASY_WIN


@pytest.mark.slow
def test_a_first_visitor_wins_retries_the_daily_and_finds_their_statistics(easy_server, new_table):
    table = new_table(phone(), at=easy_server, **MOTION)
    page, read = table.page, []

    def tap(name):
        read.append(page.locator("body").inner_text())
        page.get_by_role("link", name=name, exact=True).or_(table.button(name)).last.tap()

    page.goto("/")
    tap("Close and play")
    table.wait_for_deal()
    for move in EASY_WIN[:-1]:
        table.play(move)
    cascade = page.locator("canvas.cascade")
    expect(cascade).to_be_visible()
    expect(page.locator("#result-news [data-kind=trophy]").first).to_contain_text("Your first win")
    whole, sheet = cascade.bounding_box(), page.locator("#result").bounding_box()
    assert whole["y"] + whole["height"] <= sheet["y"] + 1
    assert page.locator("dialog:modal").count() == 0

    tap("Daily")
    tap("Start the daily")
    table.wait_for_deal()
    for _ in range(20):
        table.draw()
    tap("Give up")
    tap("Yes, give up")
    expect(page.locator("#result .primary")).to_have_text("Try again")
    tap("Try again")
    expect(page.locator("#result")).to_be_hidden()
    table.send(table.server_game(), *EASY_WIN)
    expect(page.locator("#result-news")).to_contain_text("Second wind")
    tap("Back to the daily")
    expect(page.locator("#streak")).to_have_text("1")

    tap("Me")
    expect(page.get_by_text("50%").first).to_be_in_viewport()
    read.append(page.locator("body").inner_text())
    assert [word for text in read for word in RANKING.findall(text)] == []
