"""Being found, waited for and called back."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.racing import as_guest, lobby, set_hidden

pytestmark = pytest.mark.slow


def search(table):
    as_guest(table).page.goto("/race/")
    table.button("Find a rival").click()
    expect(table.button("Cancel")).to_be_visible()


def test_a_player_in_another_tab_is_called_and_waited_for(easy_server, new_table):
    away, here = new_table(at=easy_server), new_table(at=easy_server)
    search(away)
    set_hidden(away, True)
    as_guest(here).page.goto("/race/")
    here.button("Find a rival").click()
    expect(here.page.get_by_role("heading", name=re.compile("Waiting for Guest"))).to_be_visible()
    away.page.wait_for_url(here.page.url)
    expect(away.page).to_have_title("● Rival found!")
    assert away.page.evaluate("sessionStorage.tones")

    set_hidden(away, False)
    expect(away.page).to_have_title(re.compile("^Race "))
    for table in (away, here):
        table.wait_for_deal()


def test_the_sheet_calls_in_silence_and_a_race_called_off_is_searched_again(easy_server, new_table):
    away, here = new_table(at=easy_server), new_table(at=easy_server)
    search(away)
    away.page.evaluate("import('/static/js/sheet/view.js').then((view) => view.switchView())")
    title = away.page.title()
    set_hidden(away, True)
    as_guest(here).page.goto("/race/")
    here.button("Find a rival").click()
    away.page.wait_for_url(re.compile(r"/race/\w{6}/"))
    expect(away.page).to_have_title(f"(1) {title}")
    assert away.page.evaluate("sessionStorage.tones") is None

    here.button("Call it off").click()
    expect(here.page.locator("#called-off")).to_contain_text("was not here for the start")
    expect(away.page).to_have_title(title)
    here.page.get_by_role("link", name="Search again").click()
    here.button("Cancel").click()
    expect(here.button("Find a rival")).to_be_visible()


def test_a_rematch_is_unrated_waits_for_a_hidden_tab_and_then_waits_no_more(easy_server, new_table):
    table, watcher = new_table(at=easy_server), new_table(at=easy_server)
    rival = easy_server.guest()
    code = lobby(table, rival, seconds=1)
    table.button("Start the race").click()
    watcher.page.goto(table.page.url)
    table.button("Rematch").click()
    expect(table.page.locator("#lobby")).to_contain_text("This race is unrated.")
    expect(watcher.page.get_by_text("A rematch is waiting.")).to_be_visible()
    expect(table.page.locator("#seats .here")).to_have_count(1)

    set_hidden(table, True)
    expect(table.page.locator("#seats .here")).to_have_count(0)
    assert rival.post(f"races/{code}/rematch/").json()["status"] == "waiting"
    expect(table.page).to_have_title("● A player has joined!")
    table.page.dispatch_event("#to-sheet", "click")  # as covering the game in another tab does
    set_hidden(table, False)
    expect(table.page).to_have_title("Q3 forecast (draft)")
    expect(watcher.page.get_by_role("link", name="See the rematch")).to_be_visible()
    expect(watcher.page.get_by_text("A rematch is waiting.")).to_be_hidden()
