"""Together's page, and a search for a rival that goes on while the player does something else."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.racing import lobby, set_hidden
from tests.browser.table import Table, phone
from tests.browser.test_events import with_account
from tests.browser.test_race_waiting import search
from tests.decks import EASY, EASY_WIN

pytestmark = pytest.mark.slow

A_RACE = re.compile(r"/race/\w{6}/")


def strip(table):
    return table.page.get_by_role("complementary", name="Quick match")


def race_them(table):
    table.page.goto("/together/")
    table.button("Race them").click()
    table.page.wait_for_url(A_RACE)


def test_a_solo_game_is_played_through_a_reload_and_outlives_the_race(easy_server, new_table):
    table, rival = new_table(phone(360, 640), at=easy_server), new_table(at=easy_server)
    search(table)
    table.start(EASY)
    table.play(EASY_WIN[0])
    table.settle()
    table.reload()
    expect(strip(table)).to_contain_text("Looking for a rival…")
    piles, solo = table.piles(), table.server_game()["id"]

    race_them(rival)
    table.page.wait_for_url(rival.page.url)
    table.wait_for_deal()
    expect(strip(table)).to_be_hidden()
    assert table.page.request.get(f"/api/v1/games/{solo}/").json()["clock_at"] is None
    table.post(f"/api/v1/races/{table.page.url.split('/')[-2]}/leave/")
    table.page.goto("/")
    table.wait_for_deal()
    assert table.piles() == piles
    expect(strip(table)).to_be_hidden()


def test_the_tab_in_view_is_taken_to_the_race_and_the_other_stays(easy_server, new_table):
    first, rival = new_table(at=easy_server), new_table(at=easy_server)
    search(first)
    set_hidden(first, True)
    second = Table(first.page.context.new_page())
    second.start(EASY)
    expect(strip(second)).to_be_visible()
    expect(first.button("Cancel")).to_be_visible()

    race_them(rival)
    second.page.wait_for_url(rival.page.url)
    expect(first.button("Find a rival")).to_be_visible()
    assert (first.page.url, second.errors) == (f"{easy_server.url}/race/", [])


def assert_ends_the_search(table, button):
    expect(strip(table)).to_be_visible()
    with table.page.expect_response(lambda response: response.request.method == "DELETE"):
        table.button(button).click()
    expect(strip(table)).to_be_hidden()
    assert not table.page.request.get("/api/v1/quick-match/").json()["queued"]


def test_a_timed_game_ends_the_search(easy_server, new_table):
    table = new_table(at=easy_server)
    lobby(table, easy_server.guest())
    search(Table(table.page.context.new_page()))
    assert_ends_the_search(table, "Start the race")


def test_taking_a_seat_ends_the_search(easy_server, new_table):
    table, code = new_table(at=easy_server), easy_server.guest().post("races/").json()["code"]
    search(table)
    table.page.goto(f"/race/{code}/")
    assert_ends_the_search(table, "Join the race")


def test_a_friend_who_arrives_is_shown_and_invited_to_a_new_room(easy_server, new_table):
    ann = with_account(new_table(at=easy_server), "ann")
    bob = with_account(new_table(at=easy_server), "bob")
    for one, other in ((ann, bob), (bob, ann)):
        one.page.goto(f"/players/{other.name}/")
        one.button("Follow").click()
        expect(one.button("Follow")).to_be_hidden()
        one.page.goto("/together/")
    ann.button("Invite").click()
    expect(ann.page.locator("#headline")).to_have_text("Invitation sent.")
    bob.page.locator("#own-rooms").get_by_role("link", name="invites you to a room").click()
    bob.page.wait_for_url(ann.page.url)
    expect(bob.button("Join the race")).to_be_visible()
    expect(bob.page.locator("#invite")).to_be_hidden()
    bob.button("Join the race").click()
    expect(bob.page.locator("#invite")).to_be_visible()
