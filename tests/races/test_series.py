"""An evening in one room: the running score, and what a rematch keeps."""

from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db import transaction

from games.models import Relation
from games.play.services.guests import move_the_rest
from games.races.rules.series import is_over, winners
from games.races.services import clock as race_clock
from games.solver.verdicts import Difficulty
from tests.client import Api, refusal
from tests.races.racing import column, game_in, look, room

pytestmark = pytest.mark.usefixtures("clock", "easy_deals")
slow = pytest.mark.slow


def play(clock, code, winner, *others):
    """Starts the game if it has not begun. Only the winner sends a card home."""
    players = [each for each in (winner, *others) if each]
    for player in players:
        player.post(f"races/{code}/start/")
    clock.shift(timedelta(seconds=3))
    for player in players:
        player.play(game_in(code, player), *["AC>F"] * (player is winner), "R")
    return look(code)


def rematch(code, *players, **request):
    answers = [player.post(f"races/{code}/rematch/", request) for player in players]
    assert [answer.status_code for answer in answers] == [200] * len(players)
    return answers[0].json()["code"]


def score(code):
    race = look(code)
    names = (player["name"] for player in race["players"])
    return race["series"]["played"], dict(zip(names, race["series"]["wins"], strict=True))


def test_a_tie_is_nobodys_win_and_a_teams_is_everybodys():
    assert winners([2, 1], [3, 9], is_team=False) == [False, True]
    assert winners([1, 1, 3], [9, 9, 0], is_team=False) == [False] * 3
    assert winners([1, 1], [52, 52], is_team=True) == [True, True]
    assert winners([1, 1], [52, 51], is_team=True) == [False, False]


def test_only_a_team_can_lose_a_series_that_nobody_has_won():
    assert not is_over(1, most_wins=9, team_losses=9)
    assert not is_over(3, most_wins=1, team_losses=1)
    assert is_over(3, most_wins=1, team_losses=2)
    assert not is_over(5, most_wins=2, team_losses=2)
    assert is_over(5, most_wins=3, team_losses=0)


@slow
def test_a_best_of_three_is_taken_and_then_starts_again_or_grows(ann, bob, clock):
    first = room(ann, bob, best_of=3)
    assert look(first)["series"] == {"played": 0, "wins": [0, 0]}
    assert play(clock, first, bob, ann)["series_winners"] is None
    second = rematch(first, bob, ann)
    assert score(second) == (1, {"bob": 1, "ann": 0})
    race = play(clock, second, bob, ann)
    assert race["series"] == {"played": 2, "wins": [2, 0]}
    assert race["series_winners"] == [race["players"][0]["seat"]]
    third = rematch(second, ann)
    for best_of, expected in ((5, (2, {"ann": 0})), (3, (0, {"ann": 0}))):
        ann.post(f"races/{third}/options/", {"best_of": best_of})
        assert score(third) == expected
    rematch(second, bob)
    assert play(clock, third, ann, bob)["series"] == {"played": 1, "wins": [1, 0]}


@slow
def test_wins_outlast_a_missed_game_a_tie_and_a_rivals_deletion(ann, bob, api, clock):
    first = room(ann, bob, api)
    play(clock, first, bob, ann, api)
    second = rematch(first, ann, api)
    assert play(clock, second, None, ann, api)["series"] == {"played": 2, "wins": [0, 0]}
    api.player.delete()
    third = rematch(second, ann, auto_start=False)
    bob.post(f"races/{third}/join/")
    assert score(third) == (2, {"ann": 0, "bob": 1})
    assert score(second) == (2, {"ann": 0, "A former player": 0})


@slow
def test_a_guest_keeps_their_wins_on_logging_in(ann, bob, api, clock):
    first = room(ann, api)
    play(clock, first, api, ann)
    with transaction.atomic():
        move_the_rest(api.player, bob.player)
    assert score(rematch(first, ann, bob)) == (1, {"ann": 0, "bob": 1})


@slow
def test_the_host_gets_the_room_back_and_can_hold_its_start(ann, bob, clock):
    options = {"best_of": 5, "difficulty": "easy", "open_tables": True}
    first = room(ann, bob, **options)
    play(clock, first, ann, bob)
    second = rematch(first, bob)
    rematch(first, ann, auto_start=False)
    race = look(second)
    assert options.items() <= race.items()
    assert (race["status"], race["auto_start"]) == ("waiting", False)
    assert column(race, "name", "host") == [("bob", False), ("ann", True)]
    race = ann.post(f"races/{second}/options/", {"format": "double", "auto_start": True}).json()
    assert (race["status"], race["format"]) == ("countdown", "double")


@slow
def test_only_the_host_can_hold_a_rematch(ann, bob, clock):
    first = room(ann, bob)
    play(clock, first, ann, bob)
    second = rematch(first, ann)
    rematch(first, bob, auto_start=False)
    assert look(second)["status"] == "countdown"


@slow
def test_every_link_leads_to_the_rooms_current_game(ann, bob, clock):
    first = room(ann, bob)
    play(clock, first, ann, bob)
    second = rematch(first, ann)
    assert Api().client.get(f"/race/{first}/").url == f"/race/{second}/"
    assert f'href="/race/{first}/?results"' in ann.client.get("/race/").text
    rematch(first, bob)
    play(clock, second, ann, bob)
    third = rematch(second, ann)
    for code in (first, second):
        assert Api().client.get(f"/race/{code}/").url == f"/race/{third}/"
    assert Api().client.get(f"/race/{first}/?results").status_code == 200
    assert bob.client.get(f"/race/{second}/").status_code == 200  # which offers the rematch


def test_a_patch_changes_only_the_options_that_it_names(ann):
    code = room(ann, scoring="vegas", seconds=60, best_of=3)

    def after(**change):
        race = ann.patch(f"races/{code}/options/", change).json()
        rules = (race["rules"][name] for name in ("draw", "scoring", "max_recycles"))
        return *rules, race["seconds"], race["best_of"]

    assert after(draw=3) == (3, "vegas", 2, 60, 3)
    assert after(max_recycles=5) == (3, "vegas", 5, 60, 3)
    assert after(draw=1, seconds=90) == (1, "vegas", 5, 90, 3)
    assert after() == (1, "vegas", 5, 90, 3)
    assert after(format="team") == (1, "standard", None, 90, 3)
    for bad in ({"scoring": "vegas"}, {"seconds": 0}, ["draw"]):
        assert ann.patch(f"races/{code}/options/", bad).status_code == 400


def test_options_keep_the_fields_that_an_older_program_does_not_know(ann):
    options = {"format": "team", "best_of": 3, "difficulty": "hard", "open_tables": True}
    code = room(ann, **options)
    race = ann.post(f"races/{code}/options/", {"draw": 3}).json()
    assert options.items() <= race.items()
    for bad in ({"scoring": "vegas"}, {"best_of": 2}, {"difficulty": "odd"}):
        assert ann.post(f"races/{code}/options/", bad).status_code == 400
    assert ann.post(f"races/{code}/options/", {"difficulty": None}).json()["difficulty"] is None


@slow
def test_a_removed_player_stays_out_of_rematches_until_let_back_in(ann, bob, api, clock):
    first = room(ann, bob, api)
    seat = look(first, api)["seat"]
    ann.post(f"races/{first}/remove/", {"seat": seat})
    play(clock, first, ann, bob)
    assert refusal(api.post(f"races/{first}/react/", {"reaction": "gg"})) == (403, "forbidden")
    second = rematch(first, ann)
    assert refusal(api.post(f"races/{second}/join/")) == (403, "forbidden")
    assert refusal(api.delete(f"races/{second}/removed/{seat}/")) == (403, "forbidden")
    listed = ann.get(f"races/{second}/removed/").json()["results"]
    assert listed == [{"seat": seat, "name": "Guest 1"}]
    assert ann.delete(f"races/{second}/removed/{seat}/").json()["results"] == []
    assert api.post(f"races/{second}/join/").status_code == 200


@slow
def test_a_crowd_of_watchers_shares_one_limit_on_reactions(ann, new_api, settings):
    code = room(ann)
    settings.RATE_LIMITS = True
    crowd = [new_api(), new_api(), new_api()] * 4  # the limit's window may end among them
    answers = [each.post(f"races/{code}/react/", {"reaction": "wow"}) for each in crowd]
    assert {answer.status_code for answer in answers} == {204, 429}
    assert look(code)["watcher_reaction"] == "wow"
    assert ann.post(f"races/{code}/react/", {"reaction": "gg"}).status_code == 204


@slow
def test_a_watcher_whom_a_player_has_blocked_cannot_react(ann, bob):
    code = room(ann)
    Relation.objects.create(player=ann.player, other=bob.player, kind=Relation.Kind.BLOCK)
    assert refusal(bob.post(f"races/{code}/react/", {"reaction": "oops"})) == (403, "forbidden")
    assert look(code)["watcher_reaction"] is None


@slow
def test_each_deck_has_the_difficulty_that_the_host_chose(ann, bob, monkeypatch):
    dealer = Mock(wraps=race_clock.winnable_deal)
    monkeypatch.setattr(race_clock, "winnable_deal", dealer)
    code = room(ann, bob, format="double", difficulty="hard")
    ann.post(f"races/{code}/start/")
    assert [call.args[1] for call in dealer.call_args_list] == [Difficulty.HARD] * 2


def test_a_recording_takes_no_options_of_a_room(api):
    assert api.post("races/", {"against": "recording", "format": "team"}).status_code == 400


def test_a_rivals_win_is_not_a_loss_for_the_team_that_they_become(ann, bob, clock):
    code = room(ann, bob, best_of=3, format="double")
    for players in ((ann, bob), (bob, ann)):
        play(clock, code, *players)
        code = rematch(code, ann, bob, auto_start=False)
    ann.post(f"races/{code}/options/", {"format": "team"})
    assert play(clock, code, ann, bob)["series_winners"] is None
    assert play(clock, rematch(code, ann, bob), ann, bob)["series_winners"] == []
