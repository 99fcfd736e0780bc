import json
import re
from datetime import timedelta

import pytest

from games.models import Game, Race, Seat
from games.races.services import presence, rooms
from tests.client import PASSWORD, Api, refusal, together
from tests.decks import EASY, EASY_WIN
from tests.races.racing import (
    advance_due_races,
    challenge_taken,
    column,
    game_in,
    look,
    room,
    running,
)

pytestmark = pytest.mark.usefixtures("clock", "easy_deals")


def test_a_room_is_joined_by_its_code_in_any_case_and_guests_choose_names(ann, new_api):
    code = room(ann, draw=3)
    guests = [new_api() for _ in range(3)]
    join = f"races/{code.lower()}/join/"
    guests[0].post(join, {"name": "  Zoë   <b> "})
    assert "already called" in guests[1].post(join, {"name": "ANN"}).json()["message"]
    assert refusal(guests[1].post(join, {"name": "a\u202eb"})) == (400, "malformed")
    for guest in (*guests, ann):
        race = guest.post(join).json()
    assert (race["status"], race["seconds"], race["rules"]["draw"]) == ("waiting", 600, 3)
    assert column(race, "name", "label", "host") == [
        ("ann", None, True),
        ("Zoë <b>", "guest", False),
        ("Guest 1", "guest", False),
        ("Guest 2", "guest", False),
    ]
    for typed in (f" {code[:3].lower()}-{code[3:]} ", f"http://localhost/race/{code}/?x=1"):
        assert Api().client.get("/race/", {"code": typed}).url == f"/race/{code}/"


def test_a_full_started_ended_or_unknown_room_says_which(ann, bob, new_api, clock):
    late = new_api()
    full = room(ann, *(new_api() for _ in range(7)))
    started, *_ = running(clock, ann, bob)
    assert refusal(late.post(f"races/{full}/join/")) == (403, "room_full")
    assert refusal(late.post(f"races/{started}/join/")) == (403, "room_started")
    clock.shift(timedelta(minutes=10))
    assert refusal(late.post(f"races/{started}/join/")) == (403, "room_ended")
    assert refusal(late.post("races/NOSUCH/join/")) == (404, "not_found")


def test_two_joins_for_the_last_seat(ann, new_api):
    code = room(ann, *(new_api() for _ in range(6)))
    rivals = [new_api(), new_api()]
    answers = together(*(lambda r=r: r.post(f"races/{code}/join/") for r in rivals))
    assert sorted(answer.status_code for answer in answers) == [200, 403]
    assert len(look(code)["players"]) == 8


def test_the_host_sets_options_removes_and_is_succeeded(ann, bob, account):
    cat = account("cat")
    code = room(ann, bob, cat)
    assert "Only the host" in bob.post(f"races/{code}/start/").json()["message"]
    race = ann.post(f"races/{code}/options/", {"scoring": "vegas", "seconds": 60}).json()
    assert (race["rules"]["max_recycles"], race["seconds"]) == (0, 60)
    ann.post(f"races/{code}/remove/", {"seat": look(code, bob)["seat"]})
    assert "removed you" in bob.post(f"races/{code}/join/").json()["message"]
    ann.post(f"races/{code}/leave/")
    assert column(look(code), "name", "host") == [("cat", True)]
    assert "needs two" in cat.post(f"races/{code}/start/").json()["message"]
    cat.player.delete()
    assert not Race.objects.exists()


def test_a_host_who_has_gone_is_replaced_and_an_idle_room_is_cleared(ann, bob, clock):
    code = room(ann, bob)
    host, other = Seat.objects.order_by("pk")
    presence.set_connected([host], False)
    presence.set_connected([other], True)
    for seconds, hosts in ((29, [(True,), (False,)]), (1, [(False,), (True,)]), (3600, None)):
        clock.shift(timedelta(seconds=seconds))
        rooms.clean_up_lobbies()
        assert hosts is None or column(look(code), "host") == hosts
    assert Race.objects.exists()
    clock.shift(timedelta(seconds=15))
    rooms.clean_up_lobbies()
    assert look(code)["code"] == "not_found"


def test_a_host_who_looks_in_without_a_socket_and_goes_is_replaced(ann, bob, clock):
    code = room(ann, bob)
    host, other = Seat.objects.order_by("pk")
    presence.set_connected([host], False)
    ann.post(f"races/{code}/ready/")
    clock.shift(presence.LEASE + rooms.HOST_ABSENCE)
    presence.set_connected([other], True)
    rooms.clean_up_lobbies()
    assert column(look(code), "host") == [(False,), (True,)]


def test_no_game_exists_until_the_countdown_ends(ann, bob, clock):
    code = room(ann, bob)
    ann.post(f"races/{code}/start/")
    clock.shift(timedelta(seconds=2.999))
    assert (look(code, ann)["status"], look(code, ann)["game"]) == ("countdown", None)
    assert not Game.objects.exists()
    clock.shift(timedelta(seconds=5.001))
    first, second = together(lambda: game_in(code, ann), lambda: game_in(code, bob))
    assert (first["kind"], first["board"], Game.objects.count()) == ("race", second["board"], 2)
    assert ann.play(first, "D")["ms"] == 5000


def test_the_others_play_on_and_rank_by_time_then_cards_then_score(ann, bob, account, clock):
    cat, dan = account("cat"), account("dan")
    code, *games = running(clock, ann, bob, cat, dan)
    clock.shift(timedelta(seconds=20))
    bob.play(games[1], *EASY_WIN[:-1], *"DDD", "2H>F", "3H>F", "A")
    cat.play(games[2], "AC>F", "2C>F", "D", "U")
    assert look(code)["status"] == "running"
    assert column(look(code), "home", "down", "score")[2] == (2, 20, 25)
    clock.shift(timedelta(seconds=1))
    ann.play(games[0], *EASY_WIN)
    dan.play(games[3], "AC>F", "R")
    cat.post(f"races/{code}/leave/")
    race = look(code)
    assert race["status"] == "finished"
    assert column(race, "rank", "status") == [(2, "won"), (1, "won"), (3, "lost"), (4, "lost")]


def test_simultaneous_finishes_share_first_place(ann, bob, clock):
    code, first, second = running(clock, ann, bob)
    first, second = ann.play(first, *EASY_WIN[:-1]), bob.play(second, *EASY_WIN[:-1])
    together(lambda: ann.play(first, "A"), lambda: bob.play(second, "A"))
    assert (look(code)["status"], column(look(code), "rank")) == ("finished", [(1,), (1,)])


def test_a_move_counts_until_the_deadline_and_not_at_it(ann, bob, clock):
    code, first, second = running(clock, ann, bob, seconds=30)
    clock.shift(timedelta(seconds=29.999))
    ann.play(first, "AC>F")
    clock.shift(timedelta(milliseconds=1))
    assert refusal(bob.move(second, 1, "AC>F")) == (422, "illegal_move")
    assert column(look(code), "rank", "home", "ms") == [(1, 1, 30_000), (2, 0, 30_000)]


def test_a_race_ends_on_time_with_nobody_there(ann, bob, clock):
    ann.post(f"races/{room(ann, bob)}/start/")
    clock.shift(timedelta(hours=5))
    advance_due_races()
    race = Race.objects.get()
    assert race.finished_at == race.starts_at + timedelta(minutes=10)
    assert list(Game.objects.values_list("status", flat=True)) == ["lost", "lost"]


def test_no_card_reaches_a_rival_a_watcher_or_a_player_who_quit(ann, bob, new_api, clock):
    code, quit_game, game = running(clock, ann, bob)
    ann.play(quit_game, "R")
    bob.play(game, *EASY_WIN[:-1])
    for viewer in (ann, new_api(), Api()):
        for text in (json.dumps(look(code, viewer)), viewer.client.get(f"/race/{code}/").text):
            assert not re.search(r'"[A2-9TJQK][CDHS][" >]', text)
            assert game["id"] not in text
        assert viewer.get(f"games/{game['id']}/replay/").status_code == 404
    own = ann.get(f"games/{quit_game['id']}/replay/").json()
    assert ("deck" in own, sum(map(bool, own["seen"]))) == (False, 7)
    for response in (
        ann.get(f"games/{quit_game['id']}/review/"),
        ann.post("games/", {"again": quit_game["id"]}),
        ann.post("races/", {"against": "recording", "game": quit_game["id"]}),
        bob.post("games/", {"again": game["id"], "replaces": game["id"]}),
        bob.post(f"games/{game['id']}/hint/"),
    ):
        assert refusal(response) == (403, "forbidden")

    bob.play(bob.game(game), "A")
    for (game_id,) in column(look(code), "game"):
        assert Api().get(f"games/{game_id}/replay/").json()["deck"] == EASY


def test_a_rematch_is_one_room_that_starts_when_all_are_back(ann, bob, clock):
    code, *_ = running(clock, ann, bob, draw=3, seconds=30)
    assert refusal(ann.post(f"races/{code}/rematch/")) == (403, "forbidden")
    clock.shift(timedelta(seconds=30))
    first, second = together(
        *(lambda p=p: p.post(f"races/{code}/rematch/").json() for p in (ann, bob))
    )
    assert first["code"] == second["code"] == look(code)["rematch"]
    again = look(first["code"])
    assert (again["status"], again["seconds"], again["rules"]["draw"]) == ("countdown", 30, 3)


def test_a_rematch_seats_a_guest_whose_name_was_taken_meanwhile(ann, new_api, clock):
    guest, stranger = new_api(), new_api()
    code, *_ = running(clock, guest, ann, seconds=30, name="Kim")
    clock.shift(timedelta(seconds=30))
    again = ann.post(f"races/{code}/rematch/").json()["code"]
    stranger.post(f"races/{again}/join/", {"name": "kim"})
    seated = guest.post(f"races/{code}/rematch/").json()
    assert column(seated, "name") == [("ann",), ("kim",), ("Guest 1",)]


def test_only_preset_reactions_are_shown(ann, bob):
    code = room(ann, bob)
    assert refusal(bob.post(f"races/{code}/react/", {"reaction": "free text"})) == (
        400,
        "malformed",
    )
    answers = [bob.post(f"races/{code}/react/", {"reaction": "wow"}).status_code for _ in range(6)]
    assert answers == [204] * 5 + [429]
    assert column(look(code), "reaction") == [(None,), ("wow",)]


def test_a_guest_who_logs_in_mid_race_keeps_the_seat(ann, bob, api, clock):
    guest = Api(api.player)
    code, _, game = running(clock, ann, guest)
    guest.client.post("/accounts/login/", {"login": "bob", "password": PASSWORD})
    assert (look(code, bob)["game"], column(look(code), "name")) == (
        game["id"],
        [("ann",), ("bob",)],
    )


def test_a_guest_who_logs_in_as_a_rival_does_not_hold_the_race_up(ann, api, clock):
    guest = Api(api.player)
    code, own, _ = running(clock, ann, guest)
    guest.client.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    assert look(code, ann)["game"] == own["id"]
    ann.play(own, "R")
    assert look(code)["status"] == "finished"
    assert ann.client.get("/players/ann/").text.count("Place 1 of 2") == 1


def test_a_guest_who_takes_their_own_challenge_and_logs_in_keeps_the_seat(ann, api, clock):
    guest, sent = Api(api.player), ann.play(ann.new_game(), "D", "R")
    code = guest.post("races/", {"against": "recording", "game": sent["id"]}).json()["code"]
    clock.shift(timedelta(seconds=3))
    game = look(code, guest)["game"]
    guest.client.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    assert look(code, ann)["game"] == game


def test_taking_a_challenge_again_leads_back_to_the_attempt_under_way(ann, api, clock):
    guest = Api(api.player)
    first, second = (ann.play(ann.new_game(), "D", "R") for _ in range(2))
    code = challenge_taken(clock, guest, first, "D")
    assert challenge_taken(clock, guest, second) != code
    assert challenge_taken(clock, guest, first, "R") == code
    assert challenge_taken(clock, guest, first) != code
