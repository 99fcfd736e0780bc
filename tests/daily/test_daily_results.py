"""A daily's result can be found again, as it was."""

import re

from accounts.services import create_guest
from tests.client import PASSWORD, Api


def test_a_guests_win_shows_with_its_rank_after_logging_in(account, clock):
    account("ann")
    guest = Api(create_guest())
    won = guest.win_daily()
    guest.client.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    page = guest.client.get("/daily/").text
    assert "You won in" in page
    assert "not on the board" not in page
    assert f"/replays/{won['id']}/" in page
    assert 'id="rank"' in page


def test_a_guests_win_and_practice_are_listed_beside_the_accounts_own_attempt(account, clock):
    ann, guest = account("ann"), Api(create_guest())
    attempt = ann.play(ann.start_daily(), "R")
    unranked = [guest.win_daily(), ann.win_daily()]
    guest.client.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    page = ann.client.get("/daily/").text
    assert "You won on try 2" in page
    assert all(f"/replays/{game['id']}/" in page for game in [attempt, *unranked])


def test_the_calendar_marks_wins_in_either_draw_and_days_caught_up(account, clock):
    ann = account("ann")
    ann.win_daily()
    ann.win_daily("2026-06-09", draw=3)
    ann.play(ann.start_daily("2026-06-08"), "R")
    marks = re.findall(
        r'<a class="(\w+)" href="/daily/2026-06-(\d+)/', ann.client.get("/daily/").text
    )
    assert marks == [("played", "08"), ("won", "09"), ("won", "10")]


def test_a_days_result_shows_the_streak_as_that_day_left_it(account, clock):
    ann = account("ann")
    for wins in (True, True, False, True):
        ann.win_daily() if wins else ann.play(ann.start_daily(), "R")
        clock.shift(24 * 60 * 60)
    pages = (ann.client.get(f"/daily/2026-06-{day}/").text for day in range(10, 14))
    assert [re.findall(r'id="streak">(\d+)', page) for page in pages] == [["1"], ["2"], [], ["1"]]


def test_only_a_guest_is_told_to_log_in_before_the_daily(account, clock):
    assert "log in first" in Api(create_guest()).client.get("/daily/").text
    assert "log in first" not in account("ann").client.get("/daily/").text


def test_a_start_button_left_from_yesterday_begins_a_ranked_attempt(account, clock):
    ann = account("ann")
    day = re.search(r'id="start" data-day="(.+?)"', ann.client.get("/daily/").text)[1]
    clock.shift(24 * 60 * 60)
    assert ann.start_daily(day)["ranked"]


def test_a_day_caught_up_is_listed_by_its_deals_date(account, clock):
    ann = account("ann")
    ann.win_daily("2026-06-08")
    assert "Daily of 8 Jun · Draw 1" in ann.client.get("/players/ann/").text
