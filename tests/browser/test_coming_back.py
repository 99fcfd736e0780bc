"""What a page says and keeps after Back, a login or a long absence."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_accounts import felt, log_in, log_out, new_name, prefer
from tests.browser.test_bad_day import Wire
from tests.decks import OPENING

pytestmark = pytest.mark.slow


def test_the_event_form_shows_the_restored_formats_fields_after_back(table):
    page = table.page
    page.goto("/events/new/")
    page.get_by_label("League", exact=True).check()
    for name, value in {"name": "Cup", "rounds": "7", "days": "4"}.items():
        page.fill(f"[name={name}]", value)
    fields = "[...new FormData(document.querySelector('#plan'))]"
    before = page.evaluate(fields)
    page.goto("/rules/")
    page.go_back()
    expect(page.get_by_label("Days a round")).to_be_visible()
    expect(page.get_by_label("Break, seconds")).to_be_hidden()
    assert page.evaluate(fields) == before


def test_a_setting_chosen_just_before_logging_in_becomes_the_accounts(table, server):
    page, ann = table.page, new_name(server)
    log_in(page, ann)
    with page.expect_response("**/preferences/"):
        prefer(page, felt="wine", back="red")
    log_out(page)
    prefer(page, felt="slate")
    log_in(page, ann)
    expect(page.locator("html")).to_have_attribute("data-back", "red")
    assert felt(page) == "slate"


@pytest.mark.parametrize("code", [4401, 4404])
def test_a_guest_whose_game_has_gone_is_not_asked_to_log_in(table, code):
    wire = Wire(table.page)
    table.start(OPENING, "D").settle()
    wire.cut(code)
    expect(table.page.locator("#offer")).to_contain_text("This game is no longer here")
    expect(table.page.locator("#offer button")).to_have_text(["Reload"])
