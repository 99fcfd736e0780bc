import re

import pytest
from django.test import Client

from accounts.models import Player
from games.engine import commitment, format_deck, numbered
from games.models import Game
from tests.client import Api, refusal
from tests.decks import OPENING


def test_a_guest_gets_a_token_that_plays(transactional_db):
    response = Api().post("guests/")
    assert response.status_code == 201
    assert Api(token=response.json()["token"]).new_game()["status"] == "playing"
    assert Player.objects.get().is_guest


def test_a_new_game_is_a_fresh_ranked_deal_with_a_commitment(api):
    game = api.new_game()
    stored = Game.objects.get()
    assert game["rules"] == {"draw": 1, "scoring": "standard", "max_recycles": None}
    assert (game["kind"], game["ranked"], game["seq"], game["ms"]) == ("solo", True, 0, 0)
    assert [column["down"] for column in game["board"]["tableau"]] == list(range(7))
    assert game["commitment"] == commitment(stored.salt, stored.cards)
    assert api.new_game()["board"] != game["board"]


@pytest.mark.parametrize(
    ("options", "max_recycles", "ranked"),
    [
        ({"scoring": "vegas"}, 0, True),
        ({"scoring": "vegas", "draw": 3}, 2, True),
        ({"scoring": "vegas", "max_recycles": None}, None, False),
        ({"max_recycles": 3}, 3, False),
        ({"number": 7}, None, False),
        ({"deck": OPENING}, None, False),
    ],
)
def test_only_a_fresh_deal_at_the_usual_recycles_is_ranked(api, options, max_recycles, ranked):
    game = api.new_game(**options)
    assert (game["rules"]["max_recycles"], game["ranked"]) == (max_recycles, ranked)


def test_a_numbered_deal_is_the_engines(api):
    api.new_game(number=7)
    assert Game.objects.get().deck == format_deck(numbered(7))


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ({"draw": 2}, "1 or 3"),
        ({"draw": True}, "1 or 3"),
        ({"scoring": "poker"}, "standard or vegas"),
        ({"max_recycles": 10}, "0 to 9"),
        ({"number": 2**31}, "1 to 2147483647"),
        ({"number": 1, "deck": OPENING}, "only one"),
        ({"deck": OPENING.replace("AH", "AS")}, "Repeated: AS. Missing: AH."),
        ({"deck": ""}, "empty"),
        ({"drew": 3}, "drew"),
        ({"again": "\x00"}, "id"),
        ("[1]", "JSON object"),
        ("{", "JSON object"),
        ('{"deck": "\\ud800"}', "JSON object"),
        (b"\xff", "JSON object"),
        ('{"a":' * 50_000, "JSON object"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_request_is_explained_and_makes_nothing(api, body, says):
    response = api.post("games/", body)
    assert refusal(response) == (400, "malformed")
    assert says in response.json()["message"]
    assert not Game.objects.exists()


def test_json_is_read_whatever_the_content_type(api):
    form = "application/x-www-form-urlencoded"
    response = api.client.post("/api/v1/games/", '{"draw": 3}', content_type=form)
    assert response.json()["rules"]["draw"] == 3


def test_a_huge_body_is_refused(api):
    assert refusal(api.post("games/", {"deck": "x" * 2**20})) == (413, "too_large")


def test_a_new_game_can_resign_the_old_one(api):
    old = api.play(api.new_game(), "D")
    assert refusal(api.post("games/", {"replaces": old["id"], "deck": "?"})) == (400, "malformed")
    assert api.game(old) == old
    api.new_game(replaces=old["id"])
    assert (api.game(old)["status"], api.game(old)["seq"]) == ("lost", 2)
    api.new_game(replaces=old["id"])
    assert api.game(old)["seq"] == 2
    untouched = api.new_game()
    api.new_game(replaces=untouched["id"])
    assert api.game(untouched)["via_api"]


def test_a_deal_can_be_played_again_only_once_it_is_over(api):
    first = api.new_game()
    assert refusal(api.post("games/", {"again": first["id"]})) == (403, "forbidden")
    again = api.new_game(again=first["id"], replaces=first["id"])
    assert (again["board"], again["ranked"]) == (first["board"], False)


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
