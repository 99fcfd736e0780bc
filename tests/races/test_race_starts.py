"""A race starts only with players who are there."""

from datetime import timedelta

import pytest

from games.models import Game, Race, Seat
from games.races.services import presence, rooms
from games.races.services.clock import race_deal
from tests.client import Api, refusal
from tests.races.racing import advance_due_races, column, game_in, look, running

pytestmark = pytest.mark.usefixtures("clock", "easy_deals")

UNSEEN = "quick-match/?ready=false"


@pytest.fixture
def pair(account):
    return account("ann"), account("bob")


@pytest.fixture
def held(pair):
    """A quick match that Ann knows of, and that only Bob's hidden tab does."""
    ann, bob = pair
    bob.post(UNSEEN)
    code = ann.post("quick-match/").json()["race"]
    assert bob.get(UNSEEN).json()["race"] == code
    return code


@pytest.fixture
def finished(pair, clock):
    code, *_ = running(clock, *pair, seconds=30)
    clock.shift(timedelta(seconds=30))
    return code


def test_no_clock_runs_until_both_are_there(pair, held, clock):
    ann, bob = pair
    clock.shift(timedelta(seconds=20))
    advance_due_races()
    assert not Game.objects.exists()
    assert sorted(column(look(held, ann), "name", "away")) == [("ann", False), ("bob", True)]
    bob.post(f"races/{held}/ready/")
    clock.shift(timedelta(seconds=2.999))
    assert (look(held)["status"], look(held)["call_off_at"]) == ("countdown", None)
    clock.shift(timedelta(seconds=1.001))
    assert (ann.play(game_in(held, ann), "D")["ms"], look(held)["rated"]) == (1000, True)


@pytest.mark.parametrize("route", ["quick-match/", "races/{}/"])
@pytest.mark.parametrize(("asks_after", "starts_at"), [(2, "12:00:03Z"), (8, "12:00:08Z")])
def test_a_program_that_asks_is_there(new_api, clock, route, asks_after, starts_at):
    first, second = new_api(), new_api()
    first.post("quick-match/")
    code = second.post("quick-match/").json()["race"]
    assert (look(code)["status"], look(code)["starts_at"][11:]) == ("countdown", "12:00:03Z")
    clock.shift(timedelta(seconds=asks_after))
    first.get(route.format(code))
    clock.shift(timedelta(seconds=1))
    assert (look(code)["status"], look(code)["starts_at"][11:]) == ("running", starts_at)


def test_a_program_gets_its_race_though_its_rival_never_comes(new_api, clock):
    absent, present = new_api(), new_api()
    absent.post("quick-match/")
    code = present.post("quick-match/").json()["race"]
    assert refusal(absent.post(f"races/{code}/leave/")) == (403, "room_started")
    clock.shift(timedelta(seconds=30))
    assert (look(code)["status"], look(code)["starts_at"][11:]) == ("running", "12:00:30Z")


def test_one_who_looks_away_while_waiting_is_waited_for_in_turn(pair, held, clock):
    ann, bob = pair
    ann.post(f"races/{held}/ready/", {"ready": False})
    bob.post(f"races/{held}/ready/")
    clock.shift(timedelta(seconds=10))
    assert look(held)["status"] == "countdown"


@pytest.mark.parametrize("how", ["time runs out", "the other leaves"])
def test_if_one_never_comes_it_is_called_off_unrated(pair, held, clock, how):
    ann, bob = pair
    if how == "time runs out":
        clock.shift(timedelta(seconds=30))
    else:
        ann.post(f"races/{held}/leave/")
    bob.get("quick-match/")  # too late
    race = look(held, ann)
    assert (race["status"], race["rated"], race["game"]) == ("finished", False, None)
    assert race["called_off"]
    assert column(race, "rank", "rating_change") == [(None, None)] * 2
    assert (Game.objects.count(), ann.board("ratings")) == (0, [])
    assert ann.client.get(f"/race/{held}/replay/").url == f"/race/{held}/"
    assert held not in ann.client.get("/race/").text
    assert ann.post("quick-match/").json() == {"queued": True, "race": None}


def test_a_rematch_waits_for_one_who_has_left_its_page(pair, finished):
    ann, bob = pair
    code = ann.post(f"races/{finished}/rematch/").json()["code"]
    assert bob.post(f"races/{code}/join/").status_code == 200
    presence.set_connected(Seat.objects.filter(race__code=code, player=bob.player), False)
    assert ann.post(f"races/{finished}/rematch/").json()["status"] == "waiting"
    assert "bob has left" in ann.post(f"races/{code}/start/").json()["message"]
    bob.post(f"races/{code}/ready/")
    assert look(code)["status"] == "countdown"


def test_a_rematch_does_not_start_with_one_player(pair, finished, monkeypatch):
    ann, bob = pair
    code = ann.post(f"races/{finished}/rematch/").json()["code"]

    def deal_while_ann_leaves(rules):
        rooms.leave(Race.objects.get(code=code), ann.player)
        return race_deal(rules)

    monkeypatch.setattr("games.races.services.clock.race_deal", deal_while_ann_leaves)
    race = bob.post(f"races/{finished}/rematch/").json()
    assert (race["status"], column(race, "name")) == ("waiting", [("bob",)])


def test_a_race_says_whether_its_rematch_still_waits(pair, finished):
    waiting = []
    for player in pair:
        player.post(f"races/{finished}/rematch/")
        waiting.append(look(finished)["rematch_waiting"])
    assert waiting == [True, False]


def test_only_a_player_can_be_ready(held, api, clock):
    assert api.post(f"races/{held}/ready/").status_code == 204
    assert refusal(Api().post(f"races/{held}/ready/")) == (401, "unauthorized")
    clock.shift(timedelta(seconds=10))
    assert look(held, api)["status"] == "countdown"
