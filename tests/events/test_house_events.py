"""The daily tournament that a new site starts with."""

import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from games.events.services.house_events import clear_empty_repeats, schedule_daily_tournament
from games.models import Event
from tests.backends import SQLITE
from tests.client import Api, together
from tests.events.organising import event, ok, run_chores, wait
from tests.server import DATABASE, Server

DAY = 24 * 3600


@pytest.fixture
def first(clock, easy_deals):
    schedule_daily_tournament()
    return Event.objects.get()


def listed():
    return [each["starts_at"] for each in ok(Api().get("events/"))["results"]]


def pass_a_tournament(clock):
    """From noon to the next noon."""
    for seconds in (7 * 3600, *[600, 30] * 3):
        wait(clock, seconds)
    wait(clock, DAY - 7 * 3600 - 3 * 630)


def test_it_is_public_and_a_guest_may_enter(first):
    assert listed() == ["2026-06-10T19:00:00Z"]
    assert first.allows_guests


def test_a_site_that_starts_late_in_the_day_has_its_first_tomorrow(clock):
    clock.shift(timedelta(hours=7))
    schedule_daily_tournament()
    assert listed() == ["2026-06-11T19:00:00Z"]


@pytest.mark.slow
def test_it_is_shown_in_the_readers_zone_and_language(first):
    reader = Api().client
    reader.cookies["klondike_zone"] = "Asia/Tokyo"
    assert "Thu 11 Jun, 04:00 JST" in reader.get("/together/now/").text
    german = reader.get("/together/now/", headers={"Accept-Language": "de"})
    assert "Tägliches Turnier" in german.text


@pytest.mark.slow
def test_processes_that_start_it_together_make_one_for_tomorrow(first, clock):
    clock.shift(timedelta(hours=7))
    together(run_chores, run_chores, run_chores)
    assert listed() == ["2026-06-10T19:00:00Z", "2026-06-11T19:00:00Z"]


@pytest.mark.slow
@pytest.mark.parametrize(("is_entered", "status"), [(False, "cancelled"), (True, "running")])
def test_a_missed_one_is_skipped_only_if_empty(first, clock, account, is_entered, status):
    if is_entered:
        ok(account("ann").post(f"events/{first.code}/join/"))
    wait(clock, 20 * 3600)
    first.refresh_from_db()
    assert first.status == status
    assert listed()[-1] == "2026-06-11T19:00:00Z"


@pytest.mark.slow
def test_the_operator_finds_it_in_the_settings_and_stops_it_for_good(first, clock, account):
    root = account("root", is_staff=True, is_superuser=True).client
    settings = root.get("/admin/siteconfig/settings/", follow=True).text
    assert "Daily tournament, next on 10 June at 19:00 (UTC)" in settings
    assert f"/admin/games/event/{first.pk}/change/" in settings
    root.post(
        f"/admin/games/event/?q={first.code}", {"action": "cancel", "_selected_action": first.pk}
    )
    wait(clock, 3 * DAY)
    clear_empty_repeats()
    assert [each.status for each in Event.objects.all()] == ["cancelled"]
    assert "None is scheduled" in root.get("/admin/siteconfig/settings/", follow=True).text


@pytest.mark.slow
def test_days_that_nobody_entered_are_cleared_and_the_series_goes_on(first, clock, account):
    ann = account("ann")
    ok(ann.post(f"events/{first.code}/join/"))
    for _ in range(5):
        pass_a_tournament(clock)
        clear_empty_repeats()
    kept = Event.objects.order_by("starts_at")
    assert [each.starts_at.day for each in kept] == [10, 13, 14, 15]
    assert event(ann, first.code)["sequel"] == kept[1].code
    assert listed() == ["2026-06-15T19:00:00Z"]


@pytest.mark.slow
@pytest.mark.parametrize("command", [["migrate"], ["serve", "--migrate-only"]], ids=" ".join)
def test_a_new_site_gets_one_however_often_it_starts(tmp_path, command):
    server = Server(tmp_path, KLONDIKE_DAILY_TOURNAMENT="on", **SQLITE)
    for _ in range(2):
        server.run(*command).check_returncode()
    assert stored_events(server) == [("Daily tournament",)]


@pytest.mark.slow
def test_an_upgraded_site_gets_none_even_if_it_is_empty(tmp_path):
    server = Server(tmp_path, KLONDIKE_DAILY_TOURNAMENT="on", **SQLITE)
    server.run("migrate", "games", "0001").check_returncode()
    server.run("serve", "--migrate-only").check_returncode()
    assert stored_events(server) == []


def stored_events(server):
    with closing(sqlite3.connect(server.folder / DATABASE)) as database:
        return database.execute("SELECT name FROM games_event").fetchall()
