import json
from datetime import timedelta

import pytest

from accounts.services import issue_token
from games.engine import format_deck, numbered
from games.ladder.chores import drop_idle_ladder_ratings
from games.models import Game, LadderDeal
from games.rankings.services import standings
from games.rankings.services.voiding import set_voided
from tests.client import PASSWORD, Api, refusal, together
from tests.decks import EASY_WIN
from tests.factories import stock_ladder

pytestmark = pytest.mark.usefixtures("clock")


def climb(player, results, draw=1):
    for result in results:
        player.play(player.start_ladder(draw), *(EASY_WIN if result == "W" else "R"))
    return player.ladder(draw)


def on_the_page(query=""):
    return "/players/ann/" in Api().client.get(f"/leaderboards/ladder/{query}").text


def test_a_newcomer_has_a_rating_and_sees_the_stake_that_a_game_then_pays(api):
    stock_ladder(700, 1040, 1300)
    before = api.ladder()
    assert {key: before[key] for key in ("rating", "provisional", "games", "game")} == {
        "rating": 1000,
        "provisional": True,
        "games": 0,
        "game": None,
    }
    assert before["stake"] == {"deal_rating": 1000, "win": 88, "loss": -88}
    response = api.post("ladder/games/", {"draw": 1})
    game = response.json()
    assert (response.status_code, game["kind"], game["ranked"]) == (201, "ladder", True)
    assert api.ladder() == {**before, "game": game["id"]}
    api.play(game, *EASY_WIN)
    after = api.ladder()
    assert (after["rating"], after["games"], after["game"]) == (1088, 1, None)
    assert after["recent"] == [{"game": game["id"], "won": True, "change": 88, "rating": 1088}]
    assert api.ladder(draw=3)["games"] == 0


def test_a_replay_and_the_download_hold_what_a_game_was_played_for(account):
    stock_ladder(1040)
    ann = account("ann")
    game = ann.post("ladder/games/").json()
    ann.play(game, "R")
    ann.play(ann.new_game(), "R")
    stake = {"deal_rating": 1000, "win": 88, "loss": -88}
    assert ann.get(f"games/{game['id']}/replay/").json()["stake"] == stake
    download = json.loads(b"".join(ann.client.get("/accounts/download/")))
    assert [each.get("stake") for each in download["games"]] == [stake, None]


def test_a_deal_is_dealt_once_and_a_double_tap_starts_one_game(api, new_api):
    stock_ladder(1000, deck=format_deck(numbered(1)))
    stock_ladder(1010, deck=format_deck(numbered(2)))
    taps = together(*[lambda: api.post("ladder/games/")] * 3)
    assert sorted(tap.status_code for tap in taps) == [200, 200, 201]
    assert len({tap.json()["id"] for tap in taps}) == 1
    new_api().post("ladder/games/")
    assert len(set(Game.objects.values_list("deck"))) == 2
    assert not LadderDeal.objects.exists()


@pytest.mark.parametrize("how", ["resigns", "replaces it", "plays it again", "walks away"])
def test_a_deal_cannot_be_rerolled_for_free(api, clock, how):
    game = api.start_ladder()
    loss = api.ladder()["stake"]["loss"]
    assert api.post("ladder/games/").json()["id"] == game["id"]
    if how == "resigns":
        api.play(game, "R")
    elif how == "walks away":
        clock.shift(timedelta(minutes=30))
    else:
        api.new_game(replaces=game["id"], **({"again": game["id"]} if "again" in how else {}))
    after = api.ladder()
    assert (after["rating"], after["games"], after["game"]) == (1000 + loss, 1, None)
    assert loss < 0


@pytest.mark.parametrize("walks_away", [True, False])
def test_pages_tell_running_out_of_time_from_resigning(account, clock, walks_away):
    ann = account("ann")
    game = ann.start_ladder()
    if not walks_away:
        ann.play(game, "R")
    clock.shift(timedelta(minutes=30))
    for page in ("/ladder/", f"/replays/{game['id']}/"):
        assert ("Out of time" in ann.client.get(page).text) == walks_away


def test_there_is_no_help_and_no_peek_but_a_slip_can_be_undone(api):
    game = api.start_ladder()
    assert (game["allows_hints"], game["allows_peeks"]) == (False, False)
    for route in ("hint", "advice"):
        assert refusal(api.post(f"games/{game['id']}/{route}/")) == (403, "forbidden")
    for route in ("review", "analysis"):
        assert refusal(api.get(f"games/{game['id']}/{route}/")) == (403, "forbidden")
    assert "deck" not in api.get(f"games/{game['id']}/replay/").json()
    game = api.send_each(game, "AC>F", "U", "AC>F")
    for shows_a_card in ("2C>F", "D"):
        game = api.send_each(game, shows_a_card)
        assert refusal(api.move(game, game["seq"] + 1, "U")) == (422, "illegal_move")
    assert (api.game(game)["ranked"], api.game(game)["peeks"]) == (True, 0)


@pytest.mark.slow
def test_a_rating_reaches_the_page_at_15_games_and_leaves_it_while_idle(account, clock):
    ann = account("ann")
    rating = climb(ann, "WR" * 7)["rating"]
    assert ann.board("ladder", "rating", "provisional") == [(1, "ann", rating, True)]
    assert ann.board("ladder", provisional="false") == ann.board("ladder", draw=3) == []
    assert (on_the_page(), on_the_page("?provisional=true")) == (False, True)
    assert f"Your rating: {rating}?" in ann.client.get("/leaderboards/ladder/").text

    assert not climb(ann, "W")["provisional"]
    assert ann.board("ladder", "provisional", provisional="false") == [(1, "ann", False)]
    clock.shift(timedelta(days=30, seconds=-1))
    drop_idle_ladder_ratings()
    assert on_the_page()
    clock.shift(timedelta(seconds=1))
    drop_idle_ladder_ratings()
    assert not on_the_page()
    standings.rebuild(ann.player)
    assert not on_the_page()
    assert ann.board("ladder", "idle", provisional="false") == [(1, "ann", True)]
    assert ann.board("ladder", idle="false") == []
    assert ">Idle<" in ann.client.get("/leaderboards/ladder/?idle=true").text
    climb(ann, "R")
    assert on_the_page()


@pytest.mark.slow
def test_ranks_are_counted_among_those_shown(account):
    ann, bob = account("ann"), account("bob")
    climb(bob, "W")
    climb(ann, "R" * 15)
    assert ann.get("leaderboards/ladder/").json()["me"]["rank"] == 2
    assert ann.get("leaderboards/ladder/", provisional="false").json()["me"]["rank"] == 1
    assert bob.get("leaderboards/ladder/", provisional="false").json()["me"] is None
    assert refusal(ann.get("leaderboards/ladder/", provisional="maybe")) == (400, "malformed")


def test_a_void_returns_exactly_its_points(account):
    ann, root = account("ann"), account("root", is_superuser=True).player
    before = climb(ann, "WWR")
    cheat = before["recent"][1]
    for voided, rating, games in (
        (True, before["rating"] - cheat["change"], 2),
        (False, before["rating"], 3),
    ):
        set_voided(Game.objects.get(public_id=cheat["game"]), root, "x", voided=voided)
        assert (ann.ladder()["rating"], ann.ladder()["games"]) == (rating, games)
        assert ann.board("ladder", "rating") == [(1, "ann", rating)]


def test_a_guest_keeps_the_climb_by_signing_up(api):
    guest = Api(api.player)
    rating = climb(guest, "WW")["rating"]
    assert guest.board("ladder") == []
    guest.client.post("/accounts/signup/", {"username": "ann", "password1": PASSWORD})
    assert Api().board("ladder", "rating", via_api="false") == [(1, "ann", rating)]
    assert Api().get("players/ann/").json()["ladder"] == [
        {"draw": 1, "rating": rating, "provisional": True, "games": 2, "tier": "advanced"}
    ]
    assert f"Ladder, draw 1: {rating}?" in Api().client.get("/players/ann/").text


def test_a_guests_good_run_cannot_be_brought_to_an_account(api, account):
    ann, guest = account("ann"), Api(api.player)
    before = climb(ann, "R")
    climb(guest, "WW")
    unfinished = guest.start_ladder()
    guest.client.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    ann.play(unfinished, *EASY_WIN)
    assert ann.ladder() == before


def test_one_game_by_a_program_marks_the_rating(account):
    ann = account("ann")
    climb(ann, "W")
    climb(Api(token=issue_token(ann.player)), "W")
    assert ann.board("ladder", "via_api") == [(1, "ann", True)]
    assert ann.board("ladder", via_api="false") == []


def test_looking_at_the_pages_starts_nothing(api):
    stock_ladder(1000)
    for client in (Api().client, Api(api.player).client):
        for path in ("/ladder/", "/ladder/play/?draw=1"):
            assert client.get(path).status_code == 200
    assert not Game.objects.exists()
