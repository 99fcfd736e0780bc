import re

import pytest
from django.test import Client

from accounts.models import Player
from tests.client import Api, refusal


def test_a_guest_gets_a_token_that_plays(transactional_db):
    response = Api().post("guests/")
    assert response.status_code == 201
    assert Api(token=response.json()["token"]).new_game()["status"] == "playing"
    assert Player.objects.get().is_guest


def test_json_is_read_whatever_the_content_type(api):
    form = "application/x-www-form-urlencoded"
    response = api.client.post("/api/v1/games/", '{"draw": 3}', content_type=form)
    assert response.json()["rules"]["draw"] == 3


def test_a_huge_body_is_refused(api):
    assert refusal(api.post("games/", {"deck": "x" * 2**20})) == (413, "too_large")


def test_games_are_listed_newest_first_in_pages(api, new_api):
    new_api().new_game()
    made = [api.play(api.new_game(), "D", "R") for _ in range(23)]
    page = api.get("games/").json()
    rest = api.client.get(page["next"]).json()
    assert page["results"] + rest["results"] == made[::-1]
    assert rest["next"] is None


def test_someone_elses_game_looks_like_no_game(api, new_api):
    game = api.new_game()
    other = new_api()
    missing = other.get("games/0123456789abcdef0123/")
    for response in (
        other.get(f"games/{game['id']}/"),
        other.move(game, 1, "D"),
        other.post("games/", {"replaces": game["id"]}),
        other.post("games/", {"again": game["id"]}),
    ):
        assert (response.status_code, response.json()) == (404, missing.json())
    assert api.game(game) == game


@pytest.mark.parametrize("token", [None, "wrong", "é", "two words"])
def test_games_need_a_login(db, token):
    assert refusal(Api(token=token).get("games/")) == (401, "unauthorized")


def test_a_session_needs_its_csrf_token(api):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(api.player)
    assert refusal(browser.post("/api/v1/games/", {}, "application/json")) == (403, "forbidden")


def test_unknown_routes_and_methods_answer_in_json(api):
    assert refusal(api.get("nowhere/")) == (404, "not_found")
    assert refusal(api.client.delete("/api/v1/games/")) == (405, "method_not_allowed")


def test_ids_cannot_be_guessed(api):
    assert re.fullmatch("[0-9a-f]{20}", api.new_game()["id"])


def test_the_list_takes_a_status_a_kind_and_a_limit(api, clock):
    lost = [api.play(api.new_game(), "R")["id"] for _ in range(3)]
    daily, playing = api.start_daily()["id"], api.new_game()["id"]

    def ids(**query):
        return [game["id"] for game in api.get("games/", **query).json()["results"]]

    assert ids(status="playing") == [playing, daily]
    assert ids(status="Playing", kind="daily") == [daily]
    assert ids(status="won") == []
    assert ids(limit=1000) == [playing, daily, *lost[::-1]]
    first = api.get("games/", status="lost", limit=2).json()
    second = api.client.get(first["next"]).json()
    assert [game["id"] for game in first["results"] + second["results"]] == lost[::-1]
    assert (len(first["results"]), second["next"]) == (2, None)


@pytest.mark.parametrize(
    ("query", "says"),
    [
        ({"status": "over"}, "won or lost"),
        ({"kind": "x"}, "daily, event"),
        ({"limit": 0}, "from 1"),
    ],
)
def test_a_bad_filter_is_explained(api, query, says):
    response = api.get("games/", **query)
    assert refusal(response) == (400, "malformed")
    assert says in response.json()["message"]
