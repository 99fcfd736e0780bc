"""A request that is sent twice makes one race."""

from datetime import timedelta

import pytest

from games.engine import Action
from games.models import Race
from games.play.services import bots
from tests.client import Api, together
from tests.decks import EASY, EASY_WIN
from tests.races.racing import game_in, look, room

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("no_daily_today", "easy_deals")]


@pytest.fixture
def asking(account, clock, monkeypatch):
    """The body of a request for each sort of race."""
    monkeypatch.setattr(bots, "moves_for", lambda *_: [Action.DRAW])
    cat = account("cat")
    won = cat.play(cat.ranked_game(), *EASY_WIN[:5])
    clock.shift(timedelta(seconds=45))
    cat.play(won, *EASY_WIN[5:])
    lost = cat.play(cat.new_game(deck=EASY), "D", "R")
    return {
        "room": {},
        "bot": {"against": "bot"},
        "recording": {"against": "recording"},
        "challenge": {"against": "recording", "game": lost["id"]},
    }


def twice(player, route, body=None):
    """From two tabs of one browser, at the same instant."""
    tabs = [Api(player.player), Api(player.player)]
    return [a.json() for a in together(*(lambda tab=tab: tab.post(route, body) for tab in tabs))]


@pytest.mark.parametrize("sort", ["room", "bot", "recording", "challenge"])
def test_a_browser_that_asks_twice_gets_one_race(api, asking, sort):
    first, second = twice(api, "races/", asking[sort])
    assert first["code"] == second["code"] == Race.objects.get().code


def test_a_program_or_another_request_still_gets_another(api, asking, account):
    ann, bot = account("ann"), asking["bot"]
    bodies = [{}, {"draw": 3}, bot, {**bot, "level": "easy"}, {**bot, "level": "easy", "draw": 3}]
    answers = [ann.post("races/", body) for body in bodies]
    answers += [api.post("races/", body) for body in ({}, {}, bot, bot)]
    assert len({answer.json()["code"] for answer in answers}) == 9


@pytest.mark.parametrize("sort", ["bot", "challenge"])
def test_a_rematch_against_a_stand_in_is_one_race_until_it_is_over(api, asking, clock, sort):
    def resign(code):
        clock.shift(timedelta(seconds=3))
        api.play(game_in(code, api), "R")

    code = api.post("races/", asking[sort]).json()["code"]
    resign(code)
    first, second = twice(api, f"races/{code}/rematch/")
    assert first["code"] == second["code"] != code
    resign(first["code"])
    assert api.post(f"races/{code}/rematch/").json()["code"] not in (code, first["code"])


def test_starting_twice_is_no_error(api, new_api, clock):
    code = room(api, new_api())
    first, second = twice(api, f"races/{code}/start/")
    clock.shift(timedelta(seconds=1))
    third = api.post(f"races/{code}/start/").json()
    assert first["starts_at"] == second["starts_at"] == third["starts_at"]


def test_searching_or_joining_twice_takes_one_seat(account):
    ann, bob = account("ann"), account("bob")
    ann.post("quick-match/")
    twice(bob, "quick-match/")
    assert bob.get("quick-match/").json()["race"] == Race.objects.get().code
    code = room(ann)
    twice(bob, f"races/{code}/join/")
    assert len(look(code)["players"]) == 2
