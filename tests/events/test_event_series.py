"""A weekly event, week after week."""

from datetime import timedelta

import pytest

from games.models import Event
from tests.events.organising import event, new_event, ok, plan, run_chores, wait

pytestmark = pytest.mark.usefixtures("clock", "easy_deals")


@pytest.fixture
def boss(account):
    return account("boss")


def start_the_next(clock):
    coming = Event.objects.get(status="scheduled")
    clock.move_to(coming.starts_at)
    run_chores()
    return coming


@pytest.mark.parametrize("joined", [range(1, 11), [8]], ids=["every week", "only the eighth"])
def test_a_league_that_people_join_after_its_start_goes_on(clock, boss, joined):
    new_event(boss, format="league", weekly=True, after=60)
    for week in range(1, 11):
        code = start_the_next(clock).code
        clock.shift(timedelta(hours=9))
        if week in joined:
            ok(boss.post(f"events/{code}/join/"))
    assert Event.objects.count() == 11


def test_stopping_a_quiet_week_leaves_the_series(clock, boss):
    code = new_event(boss, format="league", rounds=5, weekly=True)
    stopped = ok(boss.post(f"events/{code}/stop/"))
    assert stopped["status"] == "cancelled"
    wait(clock, 7 * 86400)
    following = event(boss, stopped["sequel"])
    assert (following["status"], bool(following["sequel"])) == ("running", True)


@pytest.mark.parametrize(
    ("zone", "first", "expected"),
    [
        ("Europe/Paris", "2027-03-21T02:30", ["21 02:30", "28 03:30", "04 02:30"]),
        ("Europe/Paris", "2027-03-28T02:30", ["28 03:30", "04 02:30", "11 02:30"]),
        ("America/Nuuk", "2027-03-20T23:30", ["20 23:30", "28 00:30", "03 23:30"]),
    ],
)
def test_a_repeat_in_a_skipped_hour_is_late_only_once(clock, boss, zone, first, expected):
    terms = {"time_zone": zone, "weekly": True}
    new_event(boss, starts_at=first, **terms)
    starts = []
    for _ in expected:
        coming = Event.objects.get(status="scheduled")
        unmoved = plan(name="Renamed", starts_at=coming.starts_at.isoformat(), **terms)
        ok(boss.put(f"events/{coming.code}/", unmoved))
        starts.append(f"{start_the_next(clock).starts_at.astimezone(coming.zone):%d %H:%M}")
    assert starts == expected


def test_a_league_that_starts_in_a_skipped_hour_keeps_its_time_of_day(clock, boss):
    terms = {"format": "league", "rounds": 2, "time_zone": "Europe/Paris"}
    code = new_event(boss, starts_at="2027-03-28T02:30", **terms)
    start_the_next(clock)
    assert event(boss, code)["next_round_at"] == "2027-03-29T00:30:00Z"
