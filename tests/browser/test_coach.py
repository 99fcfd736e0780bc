import pytest
from playwright.sync_api import expect

from tests.browser.table import WINNING_MOVE, phone
from tests.decks import BLUNDER, BLUNDERED

pytestmark = pytest.mark.usefixtures("warm_server")


@pytest.mark.slow
def test_a_hint_gives_the_coachs_move_and_why(table):
    page = table.start(BLUNDER, "D", draw=3).page
    page.locator("#hint").click()
    expect(page.locator("#offer")).to_contain_text("Move 4♣ onto 5♥. That turns over a card.")
    expect(page.locator(".hinted").first).to_have_attribute("data-card", "4C")
    table.button(WINNING_MOVE).click()
    expect(page.locator("#offer")).to_contain_text("found by looking at the hidden cards")


@pytest.mark.slow
def test_a_hint_fits_a_phone(new_table):
    page = new_table(**phone()).start(BLUNDER, *BLUNDERED[:-1], draw=3).page
    page.locator("#hint").click()
    expect(page.get_by_role("button", name=WINNING_MOVE)).to_be_in_viewport(ratio=1)
    expect(page.locator("#offer")).to_be_in_viewport(ratio=1)
