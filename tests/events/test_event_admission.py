"""Whether an event lets programs and guests in."""

import pytest

from accounts.services import create_guest
from games.models import Game
from tests.client import PASSWORD, Api, refusal
from tests.events.organising import event, new_event, ok, plan, standings, start, stop_after, wait

pytestmark = pytest.mark.usefixtures("clock", "easy_deals")

FORBIDDEN = (403, "forbidden")


@pytest.fixture
def boss(account):
    return account("boss")


def allowed(view):
    return view["allows_programs"], view["allows_guests"]


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ({}, (False, True)),
        ({"format": "league"}, (False, False)),
        ({"allows_programs": True, "allows_guests": False}, (True, False)),
        ({"format": "league", "allows_guests": True}, (False, True)),
    ],
)
def test_who_may_join(boss, account, new_api, asked, expected):
    code = new_event(boss, account("ann"), **asked)
    assert allowed(event(boss, code)) == expected
    program, guest = new_api(account("bob").player), Api(create_guest())
    answers = [each.post(f"events/{code}/join/").status_code for each in (program, guest)]
    assert answers == [200 if is_allowed else 403 for is_allowed in expected]
    assert len(standings(boss, code)) == 1 + sum(expected)


def test_an_entrants_token_gets_no_deal_and_makes_no_move(boss, account, new_api):
    ann = account("ann")
    code, program = new_event(boss, ann), new_api(ann.player)
    assert refusal(program.post(f"events/{code}/rounds/1/games/")) == FORBIDDEN
    assert not Game.objects.exists()
    game = ann.play(start(ann, code), "D")
    for move in ("D", "R"):
        assert refusal(program.move(game, 2, move)) == FORBIDDEN
    assert refusal(program.post("games/", {"replaces": game["id"]})) == FORBIDDEN
    game = ann.play(game, "D")
    assert (game["seq"], game["status"], game["via_api"]) == (2, "playing", False)


def test_a_program_plays_where_it_is_allowed(boss, new_api):
    program = new_api()
    code = new_event(boss, program, allows_programs=True)
    program.send_each(start(program, code), "D", "R")
    assert [(row["label"], row["points"]) for row in standings(boss, code)] == [("api", 100)]


def test_an_edit_keeps_what_it_does_not_mention(boss):
    terms = {"format": "league", "after": 60}
    path = f"events/{new_event(boss, allows_programs=True, allows_guests=True, **terms)}/"
    assert allowed(ok(boss.put(path, plan(rounds=3, **terms)))) == (True, True)
    assert allowed(ok(boss.put(path, plan(allows_guests=False, **terms)))) == (True, False)
    assert refusal(boss.put(path, plan(allows_programs="no", **terms))) == (400, "malformed")


def test_a_weekly_sequel_allows_the_same(boss):
    code = new_event(boss, weekly=True, allows_programs=True, allows_guests=False)
    assert allowed(event(boss, event(boss, code)["sequel"])) == (True, False)


def test_a_guest_shut_out_by_an_edit_holds_nobody_up_and_plays_once_signed_up(clock, boss, account):
    ann, guest, terms = account("ann"), Api(create_guest()), {"rounds": 2, "break_seconds": 5}
    code = new_event(boss, ann, guest, after=60, **terms)
    ok(boss.put(f"events/{code}/", plan(allows_guests=False, **terms)))
    assert refusal(guest.post(f"events/{code}/rounds/1/games/")) == FORBIDDEN
    stop_after(ann, start(ann, code), 1)
    assert event(boss, code)["rounds_ended"] == 1
    guest.client.post("/accounts/signup/", {"username": "dee", "password1": PASSWORD})
    wait(clock, 5)
    assert start(guest, code, 2)["status"] == "playing"
