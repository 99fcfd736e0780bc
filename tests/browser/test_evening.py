"""An evening in one room: its series, its options between games, its bots and its watchers."""

import pytest
from playwright.sync_api import expect

from tests.browser.racing import as_guest, lobby
from tests.browser.table import phone

pytestmark = pytest.mark.slow


def stop(*tables):
    for table in tables:
        table.page.click("#resign")
        table.page.click("#offer .primary")


def win_by_a_card(winner, loser):
    for table in (winner, loser):
        table.wait_for_deal()
    winner.click("AC")
    winner.settle()
    stop(winner, loser)


def test_a_best_of_three_changes_format_and_keeps_its_watcher_and_link(easy_server, new_table):
    host, friend = new_table(phone(360, 640), at=easy_server), new_table(at=easy_server)
    watcher = new_table(phone(), at=easy_server, color_scheme="dark")
    link = f"/race/{lobby(host)}/"
    host.page.get_by_label("Series").select_option("3")
    host.page.get_by_label("Watchers see the cards").check()
    friend.page.goto(link)
    friend.page.fill("#nickname", "Bea")
    friend.button("Join the race").click()
    expect(friend.page.locator("#lobby-terms")).to_contain_text("Watchers can see the cards.")
    watcher.page.goto(link)
    watcher.button("React: wow").click()
    expect(friend.page.get_by_text("A watcher: 😮").first).to_be_attached()
    host.button("Start the race").click()
    expect(host.page.locator("#table-terms")).to_be_visible()
    win_by_a_card(friend, host)
    expect(host.page.locator("#results-title")).to_have_text("Bea wins")
    expect(host.page.locator("#results-series")).to_contain_text("1 game played.")

    friend.button("Next game").click()
    expect(friend.page.locator("#lobby-series")).to_contain_text("Game 2.")
    host.button("Change the options").click()
    host.page.get_by_role("radio", name="Double Solitaire").check()
    expect(host.page.locator("#seats .wins")).to_have_text(["Wins: 1", "Wins: 0"])
    host.button("Start the game").click()
    watcher.page.wait_for_url(host.page.url)
    win_by_a_card(friend, host)
    for table, verdict in ((friend, "You take"), (host, "Bea takes"), (watcher, "Bea takes")):
        expect(table.page.locator("#results-series")).to_contain_text(f"{verdict} the series")
    watcher.page.goto(link)
    assert watcher.page.url == host.page.url


def test_a_removed_player_is_told_and_can_join_once_let_back_in(easy_server, new_table):
    table, host = new_table(at=easy_server), easy_server.guest()
    code = host.post("races/").json()["code"]
    seat = as_guest(table).post(f"/api/v1/races/{code}/join/").json()["seat"]
    table.page.goto(f"/race/{code}/")
    host.post(f"races/{code}/remove/", json={"seat": seat}).raise_for_status()
    for _ in range(2):
        expect(table.page.locator("#lobby-news")).to_contain_text("The host has removed you")
        expect(table.page.locator("#join")).to_be_hidden()
        table.page.reload()
    host.delete(f"races/{code}/removed/{seat}/").raise_for_status()
    expect(table.button("Join the race")).to_be_visible()


def test_remove_asks_first_and_can_be_undone(easy_server, new_table):
    table, other = new_table(at=easy_server), easy_server.guest()
    page, code = table.page, lobby(table, other)
    table.button("Remove Guest 2").click()
    table.button("Cancel", "#remove-dialog").click()
    table.button("Add a bot").click()
    expect(page.locator("#seats li")).to_have_count(3)
    table.button("Remove Guest 2").click()
    table.button("Remove", "#remove-dialog").click()
    expect(page.locator("#removed")).to_contain_text("Guest 2")
    assert other.post(f"races/{code}/join/").status_code == 403
    table.button("Let back in: Guest 2").click()
    expect(page.locator("#removed")).to_be_hidden()
    assert other.post(f"races/{code}/join/").status_code == 200
    table.button("Remove Bot-Apprentice").click()
    expect(page.locator("#seats bdi")).to_have_text(["Guest 1", "Guest 2"])


def test_an_error_in_a_phones_lobby_is_on_the_screen(easy_server, new_table):
    table = new_table(phone(360, 640), at=easy_server)
    code = easy_server.guest().post("races/", json={"name": "Ann"}).json()["code"]
    as_guest(table).page.goto(f"/race/{code}/")
    table.page.fill("#nickname", "Ann")
    table.button("Join the race").click()
    expect(table.page.get_by_text("already called Ann")).to_be_in_viewport(ratio=0.9)
    table.forgive("400")


def test_a_lone_visitor_teams_up_with_a_bot_in_one_press(easy_server, new_table):
    table = new_table(phone(360, 640), at=easy_server)
    table.page.goto("/together/")
    table.page.locator("#table-with-bot").scroll_into_view_if_needed()
    table.page.locator("#table-with-bot").get_by_label("Bot").select_option("easy")
    table.button("Team up with the bot").click()
    table.wait_for_deal()
    stop(table)
    expect(table.page.locator("#results-title")).to_have_text("The team did not make it")
    expect(table.page.locator("#results bdi")).to_have_text(["Guest 1", "Bot-Novice"])
