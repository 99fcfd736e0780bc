"""Streaks and dates follow the player's own clock, and changing it earns nothing."""

import random
import re
from datetime import UTC, datetime, timedelta
from unittest.mock import patch
from zoneinfo import ZoneInfo

import pytest

from accounts.time_zones import COOKIE
from games.common import paging
from games.daily.queries import streak_steps
from games.daily.streaks import DailyWin, steps_of
from games.models import Game
from games.progress.queries.medals import deal_wins
from tests.decks import EASY_WIN

LOS_ANGELES, TOKYO, PARIS = "America/Los_Angeles", "Asia/Tokyo", "Europe/Paris"
WESTMOST, EASTMOST = "Etc/GMT+12", "Pacific/Kiritimati"


def win(local, zone, minutes=5):
    began = datetime.fromisoformat(f"2026-{local}").replace(tzinfo=ZoneInfo(zone)).astimezone(UTC)
    return win_at(began, zone, minutes)


def win_at(began, zone, minutes=5):
    ended = began + timedelta(minutes=minutes)
    return DailyWin(0, began, ended, ZoneInfo(zone), began.date(), via_api=False)


@pytest.mark.parametrize(
    ("lengths", "wins"),
    [
        ([1, 2], [("06-09 14:10", LOS_ANGELES), ("06-10 17:13", LOS_ANGELES)]),
        ([1, 1], [("06-09 14:10", LOS_ANGELES), ("06-09 17:13", LOS_ANGELES)]),
        ([1, 1], [("06-09 17:13", LOS_ANGELES), ("06-11 00:00", LOS_ANGELES)]),
        # Days of 25 and 23 hours.
        ([1, 2], [("10-31 00:00", LOS_ANGELES), ("11-01 23:50", LOS_ANGELES)]),
        ([1, 2, 3], [("03-28 23:50", PARIS), ("03-29 12:00", PARIS), ("03-30 00:01", PARIS)]),
        # Over midnight: for the first day if it needs a win, and else for the second.
        ([1, 2, 3], [("06-08 12:00", PARIS), ("06-09 23:58", PARIS), ("06-10 12:00", PARIS)]),
        ([1, 2, 3], [("06-08 12:00", PARIS), ("06-08 23:58", PARIS), ("06-10 12:00", PARIS)]),
        # A traveller keeps their streak.
        ([1, 2, 3], [("06-08 12:00", PARIS), ("06-09 12:00", TOKYO), ("06-10 12:00", PARIS)]),
        # It is already tomorrow in the east, and still yesterday in the west.
        ([1, 1], [("06-09 10:00", LOS_ANGELES), ("06-10 08:00", EASTMOST)]),
        ([1, 1], [("06-08 10:00", TOKYO), ("06-09 10:00", LOS_ANGELES)]),
    ],
)
def test_a_streak_counts_the_players_own_days(lengths, wins):
    assert [step.length for step in steps_of(win(*each) for each in wins)] == lengths


def test_no_choice_of_zones_counts_more_days_than_have_begun():
    chance, start = random.Random(1), datetime(2026, 6, 1, 11, 30, tzinfo=UTC)
    for _ in range(50):
        zones = [WESTMOST, *(f"Etc/GMT{chance.randint(-14, 12):+}" for _ in range(96))]
        wins = (win_at(start + timedelta(hours=hour), zone) for hour, zone in enumerate(zones))
        assert max(step.length for step in steps_of(wins)) <= 5


def test_wins_stored_without_a_zone_keep_their_utc_days(account, clock):
    ann = account("ann")
    for moment in ("2026-06-09 01:00Z", "2026-06-10 23:00Z"):  # Monday and Wednesday in the west
        clock.move_to(moment)
        ann.win_daily()
    Game.objects.update(time_zone=None)
    ann.client.cookies[COOKIE] = LOS_ANGELES
    assert "Its next day begins at" in ann.client.get("/daily/").text
    clock.move_to("2026-06-11 18:00Z")
    ann.win_daily()
    assert ann.board("streaks", "streak") == [(1, "ann", 3)]


def test_a_win_stored_without_a_zone_does_not_count_for_the_day_that_it_ended(account, clock):
    ann = account("ann")
    ann.win_daily()
    clock.move_to("2026-06-10 23:58Z")
    late = ann.start_daily(draw=3)
    clock.move_to("2026-06-11 00:03Z")
    ann.play(late, *EASY_WIN)
    assert ann.get("players/ann/").json()["streak"] == 2
    Game.objects.update(time_zone=None)
    assert ann.get("players/ann/").json()["streak"] == 1  # as its stored row on the board says


@pytest.mark.parametrize("read", [streak_steps, deal_wins])
def test_reading_daily_wins_lets_other_requests_through(account, clock, read):
    ann = account("ann")
    ann.win_daily()
    with patch.object(paging, "_SLICE_SECONDS", -1), patch.object(paging, "give_way") as give_way:
        assert len(read(ann.player.pk)) == give_way.call_count == 1


def test_the_board_and_the_page_follow_the_players_midnight(account, clock):
    ann = account("ann")
    ann.client.cookies[COOKIE] = LOS_ANGELES
    for moment in ("2026-06-09 14:10-07:00", "2026-06-10 17:13-07:00"):
        clock.move_to(datetime.fromisoformat(moment).astimezone(UTC))
        ann.win_daily()
    page = ann.client.get("/daily/").text
    assert "Today already counts" in page
    assert "Deals are dated in world time" in page  # it is Thursday's, on their Wednesday
    clock.move_to("2026-06-12 06:59Z")
    assert "Your streak is 2 days. A win today keeps it" in ann.client.get("/daily/").text
    assert ann.board("streaks", "streak", "best_streak") == [(1, "ann", 2, 2)]
    clock.shift(60)
    assert "Your streak is" not in ann.client.get("/daily/").text
    assert ann.board("streaks", "streak", "best_streak") == [(1, "ann", 0, 2)]


@pytest.mark.parametrize("zone", [EASTMOST, WESTMOST, "../../etc/passwd", "America", ""])
def test_the_deal_is_the_same_in_every_zone(account, clock, zone):
    clock.move_to("2026-06-10 11:00Z")  # which is on another date in both
    ann = account("ann")
    ann.client.cookies[COOKIE] = zone
    assert ann.get("daily/today/").json()["date"] == "2026-06-10"
    assert ann.start_daily()["ranked"]
    assert "/ws/leaderboards/daily/2026-06-10/" in ann.client.get("/daily/").text


def test_a_game_begun_before_the_deal_changed_still_counts(account, clock):
    ann, warning = account("ann"), "A win counts for the month"
    clock.move_to("2026-06-10 23:50Z")
    attempt = ann.start_daily()
    clock.move_to("2026-06-11 00:10Z")
    assert warning not in ann.client.get("/daily/2026-06-10/").text
    assert warning in ann.client.get("/daily/2026-06-10/?draw=3").text
    ann.play(attempt, *EASY_WIN)
    assert ann.board("streaks", "streak") == [(1, "ann", 1)]


def test_each_reader_is_told_their_own_time_of_the_next_deal(client, clock):
    for zone, time in ((LOS_ANGELES, "17:00"), (TOKYO, "09:00")):
        client.cookies[COOKIE] = zone
        assert f">{time}</time> your time" in client.get("/daily/").text


def test_a_game_is_listed_under_the_readers_date(account, clock):
    clock.move_to("2026-06-09 22:00Z")
    ann = account("ann")
    ann.win_daily()
    ann.client.cookies[COOKIE] = TOKYO
    assert set(re.findall(r"\d+ Jun 2026", ann.client.get("/players/ann/").text)) == {"10 Jun 2026"}


def test_a_lost_daily_leads_with_another_try_and_shares_no_score(account, clock):
    ann = account("ann")
    lost = ann.play(ann.start_daily(), *["D", "U"] * 2, "D", "D", "U", "R")
    assert lost["score"] < 0
    page = ann.client.get("/daily/").text
    assert re.findall(r'class="button primary"[^>]*>([^<]+)', page) == ["Try again"]
    assert "⬜ 0 of 52 cards</p>" in page
    ann.play(ann.start_daily(), *EASY_WIN)
    assert "🟩 won on try 2, in 0:00</p>" in ann.client.get("/daily/").text
