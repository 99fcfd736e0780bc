"""Being found, waited for and called back."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.network import Link
from tests.browser.racing import as_guest, lobby, set_hidden
from tests.browser.table import phone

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
    away.page.evaluate(
        "import(document.querySelector('script[src$=\"/shell/page.js\"]').src)"
        ".then((shell) => shell.switchView())"
    )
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
    expect(table.page.locator("#lobby")).to_contain_text("Waiting for the others to join")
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


def test_a_search_outlives_a_connection_that_goes_silent(easy_server, new_table):
    with closing(Link(easy_server, round_trip=0)) as link:
        table = new_table(at=link)
        with table.page.expect_websocket() as opening:
            search(table)
        opening.value.wait_for_event("framesent")  # its answer to a roll call
        with link.silence():
            expect(table.page.locator("#waited")).to_have_text("Reconnecting…", timeout=20_000)
            expect(table.page.get_by_text("Nobody else is looking")).to_be_hidden()
        expect(table.page.locator("#waited")).to_have_text(re.compile(r"\d:\d\d"))
        table.button("Cancel").click()
        expect(table.button("Find a rival")).to_be_visible()
        expect(table.page.locator("#cancel")).to_have_attribute("aria-busy", "false")
        table.page.close()  # or a socket that is opening as the link closes logs an error


def test_cancelling_before_a_match_is_heard_of_calls_it_off(easy_server, new_table):
    with closing(Link(easy_server, round_trip=0)) as link:
        leaver, rival = new_table(at=link), new_table(at=easy_server)
        search(leaver)
        with link.silence():
            as_guest(rival).page.goto("/race/")
            rival.button("Find a rival").click()
            expect(rival.button("Call it off")).to_be_visible()
            leaver.button("Cancel").click()
        expect(rival.page.locator("#called-off")).to_be_visible()
        expect(leaver.button("Find a rival")).to_be_visible()
        leaver.page.close()  # or a socket that is opening as the link closes logs an error


def test_cancelling_in_one_tab_ends_the_search_in_another(easy_server, new_table):
    table = new_table(at=easy_server)
    search(table)
    other = table.page.context.new_page()
    other.goto("/me/")
    other.get_by_role("button", name="Cancel").click()
    expect(table.button("Find a rival")).to_be_visible()


def test_a_racer_is_led_back_from_another_page_and_after_being_logged_out(easy_server, new_table):
    table = new_table(at=easy_server)
    lobby(table, easy_server.guest())
    table.button("Start the race").click()
    table.wait_for_deal()
    table.page.goto("/")
    table.button("Go to it").click()  # which no welcome covers
    table.page.wait_for_url("**/race/*/")
    table.wait_for_deal()
    table.page.context.clear_cookies()
    table.page.reload()
    expect(table.page.get_by_role("link", name="log in to go on")).to_be_visible()


def test_a_phone_on_its_side_shows_the_whole_sheet_and_both_replays(easy_server, new_table):
    table, rival = new_table(phone(667, 375), at=easy_server), easy_server.guest()
    code = lobby(table, rival)
    table.button("Start the race").click()
    table.wait_for_deal()
    table.page.dispatch_event("#to-sheet", "click")
    expect(table.page.locator("#sheet").get_by_text("Unit 7")).to_be_in_viewport(ratio=0.95)
    expect(table.page.get_by_role("link", name="Profile")).to_be_in_viewport()
    table.button("View").click()
    rival.post(f"races/{code}/leave/")
    table.post(f"/api/v1/races/{code}/leave/")
    table.page.get_by_role("link", name="Side by side").click()
    expect(table.page.locator(".lane").nth(1)).to_be_in_viewport(ratio=0.95)
