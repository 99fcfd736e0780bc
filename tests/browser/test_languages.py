"""The shipped translations, on the table."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import phone
from tests.decks import OPENING
from tests.languages.shipped import LANGUAGES

pytestmark = pytest.mark.slow

OUT_OF_VIEW = """() => [...document.querySelectorAll(".bar :is(a, summary), .tool")]
  .filter((each) => each.checkVisibility() && each.getBoundingClientRect().right > innerWidth)
  .map((each) => each.textContent)"""


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_bar_and_the_tools_fit_at_every_width(new_table, language):
    page = new_table(locale=language).start(OPENING).page
    hidden = {}
    for width in (360, 390, 430, 490, 550, 730, 910, 950, 1030):
        page.set_viewport_size({"width": width, "height": 800})
        hidden[width] = page.evaluate(OUT_OF_VIEW)
    assert {width: texts for width, texts in hidden.items() if texts} == {}


def test_a_language_is_chosen_from_the_table_and_the_game_goes_on(new_table):
    table = new_table(phone()).start(OPENING, "AH>F")
    table.tool("settings").click()
    table.page.get_by_role("dialog").get_by_role("link", name="Language").click()
    table.button("Deutsch").click()
    table.wait_for_deal()
    table.page.click("#undo")
    expect(table.page.locator("#announcer")).to_contain_text("Herz-Ass")
