"""Bots that a host seats in a room."""

from datetime import timedelta

import pytest

from games.models import Race
from tests.client import refusal
from tests.races.racing import column, game_in, look, room

pytestmark = pytest.mark.usefixtures("clock", "easy_deals")
slow = pytest.mark.slow


def add_bots(host, code, *levels):
    return [host.post(f"races/{code}/bots/", {"level": level}) for level in levels][-1]


def test_bots_have_distinct_names_fill_a_table_and_never_host(ann, bob):
    code = room(ann, format="double")
    race = add_bots(ann, code, "easy", "easy").json()
    assert column(race, "name", "connected")[1:] == [("Bot-Novice", True), ("Bot-Novice 2", True)]
    bob.post(f"races/{code}/join/")
    assert refusal(add_bots(bob, code, "easy")) == (403, "forbidden")
    assert refusal(add_bots(ann, code, "hard")) == (403, "room_full")
    ann.post(f"races/{code}/remove/", {"seat": race["players"][1]["seat"]})
    assert column(add_bots(ann, code, "easy").json(), "name")[-1] == ("Bot-Novice",)
    ann.post(f"races/{code}/leave/")
    assert column(look(code), "host") == [(False,), (True,), (False,)]
    bob.post(f"races/{code}/leave/")
    assert not Race.objects.exists()


@slow
def test_bots_race_as_stand_ins_and_keep_their_seats_and_wins(ann, clock, solver):
    code = room(ann)
    add_bots(ann, code, "easy", "easy")
    ann.post(f"races/{code}/start/")
    for played in (1, 2):
        clock.shift(timedelta(seconds=3))
        assert column(look(code), "status", "home") == [("playing", 0)] * 3
        ann.play(game_in(code, ann), "R")
        race = look(code)
        assert (race["status"], column(race, "rank")[0]) == ("finished", (3,))
        assert race["series"]["played"] == played
        again = ann.post(f"races/{code}/rematch/").json()
        assert (again["status"], again["series"]) == ("countdown", race["series"])
        assert column(again, "name") == column(race, "name")
        code = again["code"]


@slow
def test_a_race_against_a_bot_keeps_a_score_too(ann, clock, solver):
    code = ann.post("races/", {"against": "bot", "level": "easy"}).json()["code"]
    clock.shift(timedelta(seconds=3))
    ann.play(game_in(code, ann), "R")
    assert ann.post(f"races/{code}/rematch/").json()["series"] == {"played": 1, "wins": [0, 1]}


@slow
@pytest.mark.parametrize("format", ["double", "team"])
def test_a_lone_visitor_starts_a_table_with_a_bot_and_can_change_it_later(api, clock, format):
    race = api.post("races/", {"against": "bot", "format": format, "seconds": 30}).json()
    assert (race["status"], race["kind"], race["format"]) == ("countdown", "private", format)
    clock.shift(timedelta(seconds=3))
    assert look(race["code"], api)["game"]
    clock.shift(timedelta(seconds=30))
    ended = look(race["code"])
    assert (ended["out_of_time"], ended["series"]) == (True, {"played": 1, "wins": [0, 0]})
    again = api.post(f"races/{race['code']}/rematch/", {"auto_start": False}).json()
    assert column(again, "label") == [("guest",), ("bot",)]
    assert api.post(f"races/{again['code']}/options/", {"format": "race"}).status_code == 200
    assert api.post(f"races/{again['code']}/start/").json()["status"] == "countdown"
