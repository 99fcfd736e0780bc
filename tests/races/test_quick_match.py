import io
import re
from datetime import timedelta

import pytest
from django.core.management import call_command

from accounts.services import issue_token
from games.models import Race, Seat, Ticket
from games.races.services.matchmaker import run_round
from games.races.services.results import finish_those_done
from tests.client import Api, refusal, together
from tests.decks import EASY, EASY_WIN
from tests.races.racing import beat, column, game_in, look, matched

pytestmark = pytest.mark.usefixtures("clock", "easy_deals")

WAITING = {"queued": True, "race": None}


def queue(player, draw=1):
    return player.post("quick-match/", {"draw": draw}).json()


def test_nobody_is_paired_with_themself_another_draw_a_program_or_someone_gone(account, clock):
    ann, gone, cancelled = account("ann"), account("gone"), account("cancelled")
    queue(gone)
    clock.shift(timedelta(seconds=10))
    queue(cancelled)
    assert cancelled.delete("quick-match/").json() == {"queued": False, "race": None}
    queue(account("three"), draw=3)
    queue(Api(token=issue_token(account("program").player)))
    assert queue(ann) == queue(Api(ann.player)) == ann.get("quick-match/").json() == WAITING

    code = queue(account("bob"))["race"]
    assert ann.get("quick-match/").json()["race"] == code
    assert (look(code)["status"], look(code)["rated"]) == ("countdown", True)
    assert [race["code"] for race in Api().get("races/").json()["results"]] == [code]


def test_the_nearest_rating_is_taken_and_the_reach_widens(account, clock):
    ann, far, near = account("ann"), account("far"), account("near")
    for player, rating in ((far, 1800), (near, 1400)):
        queue(player)
        Ticket.objects.filter(player=player.player).update(rating=rating)
    assert queue(ann) == WAITING
    clock.shift(timedelta(seconds=9))
    run_round(1)
    assert {name for (name,) in column(look(ann.get("quick-match/").json()["race"]), "name")} == {
        "ann",
        "near",
    }


def test_many_at_once_each_get_one_race(account):
    players = [account(f"p{index}") for index in range(6)]
    together(*(lambda player=player: queue(player) for player in players))
    codes = [player.get("quick-match/").json()["race"] for player in players]
    assert sorted(codes.count(code) for code in codes) == [2] * 6
    assert Seat.objects.count() == 6


def test_a_race_is_rated_exactly_once(account, clock):
    ann, bob = account("ann"), account("bob")
    code = beat(clock, ann, bob)
    finish_those_done([Race.objects.get().pk])
    assert sorted(column(look(code), "name", "rating", "rating_change")) == [
        ("ann", 752, -248),
        ("bob", 735, -265),
    ]
    assert ann.board("ratings", "rating") == [(1, "ann", 752), (2, "bob", 735)]
    assert "Race rating 752?" in ann.client.get("/players/ann/").text


@pytest.mark.parametrize("how", ["cancels", "queues again", "deletes the account"])
def test_leaving_never_avoids_the_result(account, clock, how):
    ann, bob = account("ann"), account("bob")
    code, game, _ = matched(clock, ann, bob)
    ann.play(game, *EASY_WIN)
    if how == "deletes the account":
        bob.player.delete()
    else:
        assert (queue(bob) if how == "queues again" else bob.delete("quick-match/").json())[
            "race"
        ] == code
    clock.shift(timedelta(minutes=10))
    assert sorted(column(look(code), "rank", "rating_change")) == [(1, 728), (2, -265)]


def test_a_race_with_a_guest_is_unrated(account, api, clock):
    assert not look(beat(clock, account("ann"), Api(api.player)))["rated"]
    assert Api().board("ratings") == []


@pytest.mark.parametrize("listing", ["race", "game"])
def test_voiding_gives_the_points_back(account, clock, listing):
    ann, bob = account("ann"), account("bob")
    root = account("root", is_staff=True, is_superuser=True).client
    beat(clock, ann, bob)
    after_one = ann.board("ratings", "rating")
    race = Race.objects.get(code=beat(clock, bob, ann))
    after_two = ann.board("ratings", "rating")
    assert after_one != after_two
    assert root.get(f"/admin/games/race/{race.pk}/change/").status_code == 200
    chosen = race.pk if listing == "race" else race.seats.first().game_id
    for action, expected in (("void", after_one), ("restore", after_two)):
        root.post(
            f"/admin/games/{listing}/",
            {"action": action, "_selected_action": chosen, "reason": "x"},
        )
        assert ann.board("ratings", "rating") == expected


def test_a_bot_is_labelled_and_plays_a_real_game_along_the_clock(api, clock, solver):
    code = api.post("races/", {"against": "bot", "level": "hard"}).json()["code"]
    assert column(look(code), "label", "home", "game")[1] == ("bot", 0, None)
    clock.shift(timedelta(seconds=8))
    early = look(code)["players"][1]
    assert (early["status"], 0 < early["ms"] <= 5000, early["game"]) == ("playing", True, None)
    api.play(game_in(code, api), "R")
    race = look(code)
    assert (race["status"], race["rated"], column(race, "rank")) == (
        "finished",
        False,
        [(2,), (1,)],
    )
    call_command("verify", stdout=io.StringIO())
    assert column(api.post(f"races/{code}/rematch/").json(), "name")[1] == ("Bot-Coach",)


def test_a_recording_is_a_persons_public_win_that_is_new_to_the_player(account, api, clock):
    ann = account("ann")

    def slow_win(player, game):
        game = player.play(game, *EASY_WIN[:5])
        clock.shift(timedelta(seconds=45))
        return player.play(game, *EASY_WIN[5:])

    slow_win(ann, ann.start_daily())
    slow_win(Api(token=issue_token(ann.player)), ann.ranked_game())
    assert refusal(api.post("races/", {"against": "recording"})) == (404, "not_found")
    recorded = slow_win(ann, ann.ranked_game())
    assert refusal(ann.post("races/", {"against": "recording"})) == (404, "not_found")

    code = api.post("races/", {"against": "recording"}).json()["code"]
    clock.shift(timedelta(seconds=47))
    assert column(look(code), "name", "label", "home", "game")[0] == ("ann", "recording", 5, None)
    api.play(game_in(code, api), *EASY_WIN)
    assert column(look(code), "rank", "ms") == [(2, 45_000), (1, 44_000)]
    assert look(code)["players"][0]["game"] == recorded["id"]
    assert refusal(api.post("races/", {"against": "recording"})) == (404, "not_found")


@pytest.mark.usefixtures("no_daily_today")
def test_a_challenge_races_that_very_game_under_its_options(api, new_api, clock):
    game = api.play(api.new_game(deck=EASY, draw=3), "AC>F", "R")
    assert "AC" not in re.findall(r"\b\w\w\b", Api().client.get(f"/challenge/{game['id']}/").text)
    for friend in (new_api(), api):
        code = friend.post("races/", {"against": "recording", "game": game["id"]}).json()["code"]
        clock.shift(timedelta(seconds=3))
        dealt = game_in(code, friend)
        assert (dealt["rules"], dealt["ranked"], dealt["seq"]) == (game["rules"], False, 0)
        assert dealt["board"]["tableau"][0]["up"] == ["AC"]


def test_overlapping_races_are_rated_in_the_order_that_they_end(account, clock):
    ann, bob, cat = account("ann"), account("bob"), account("cat")
    first, won, slow = matched(clock, ann, bob)
    ann.play(won, *EASY_WIN)
    beat(clock, ann, cat)
    bob.play(slow, "R")
    [shown] = (player for player in look(first)["players"] if player["name"] == "ann")
    assert shown["rating"] == ann.board("ratings", "rating")[0][2] == 1320


def test_a_deleted_account_neither_holds_up_a_race_nor_changes_a_result(account, clock):
    ann, bob = account("ann"), account("bob")
    ended = beat(clock, ann, bob)
    before = column(look(ended), "rank", "home", "rating_change")
    running, _, game = matched(clock, ann, bob)
    bob.play(game, "R")
    ann.player.delete()
    assert column(look(ended), "rank", "home", "rating_change") == before
    assert sorted(column(look(running), "rank", "name")) == [(1, "bob"), (2, "A former player")]
    assert look(running)["status"] == "finished"
    bob.delete("quick-match/")
    assert bob.get("quick-match/").json() == {"queued": False, "race": None}


def test_a_rated_race_between_people_takes_no_move_by_token_and_no_late_hint(account, clock):
    ann = account("ann")
    _, game, _ = matched(clock, ann, account("bob"))
    assert refusal(Api(token=issue_token(ann.player)).move(game, 1, "D")) == (403, "forbidden")
    clock.shift(timedelta(minutes=10))
    assert refusal(ann.post(f"games/{game['id']}/hint/")) == (422, "illegal_move")
