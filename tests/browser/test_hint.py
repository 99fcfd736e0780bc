"""The Hint on the table, when the coach's card is some draws away."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import phone
from tests.browser.test_controls import COVERED, resize
from tests.decks import FAR_EIGHT

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("warm_server")]
REASON = (
    "Draw 5 times, then move 8♦ onto 9♣. That makes a place for 7♣. "
    "This takes a recycle, which is free."
)


def test_one_hint_follows_the_draws_to_its_card(table):
    page = table.start(FAR_EIGHT, *"D" * 24).page
    message, hint = page.locator("#offer p"), page.locator("#hint")
    hint.click()
    expect(message).to_have_text(REASON)
    expect(page.locator("#offer li")).to_have_count(24)  # though this page saw only three of them
    expect(page.locator("#offer .marked")).to_have_text("8♦")

    table.button("Close", within="#offer").click()
    table.draw()
    table.settle()
    expect(message).to_have_count(0)
    hint.click()
    expect(message).to_have_text("Draw 4 more times, to 8♦.")
    for _ in range(3):
        table.draw()
    hint.click()
    expect(message).to_have_text("Draw once more, to 8♦.")
    expect(page.locator("#offer [aria-current]")).to_have_text("5♠")
    table.draw()
    expect(message).to_have_text("Here it is: 8 of diamonds to column 1.")
    expect(page.locator(".hinted")).to_have_attribute("data-card", "8D")
    table.click("8D")
    expect(message).to_have_count(0)
    table.settle()
    assert table.server_game()["hints"] == 1


def test_a_hint_only_counts_the_unseen_cards(table):
    page = table.start(FAR_EIGHT, "D", "D", "U").page
    page.locator("#hint").click()
    expect(page.locator("#offer li")).to_have_text(["5♦", "J♠", "+22"])


@pytest.mark.parametrize("language", ["de", "fr"])
def test_a_long_hint_fits_a_small_phone_and_covers_none_of_its_cards(new_table, language):
    table = new_table(phone(), locale=language).start(FAR_EIGHT, *"D" * 24)
    table.page.locator("#hint").click()
    expect(table.page.locator("#offer .marked")).to_be_visible()
    named = "[data-slot=stock], [data-slot=waste], [data-card='9C'], [data-card='7C']"
    for size in ((320, 568), (844, 390)):
        resize(table, *size)
        assert table.page.evaluate(COVERED, named) == [False] * 4, size
        expect(table.page.locator("#offer .primary")).to_be_in_viewport(ratio=1)
