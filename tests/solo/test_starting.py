"""Starting a solo game by REST."""

import pytest

from games.engine import commitment, format_deck, numbered
from games.models import Game
from tests.client import refusal
from tests.decks import OPENING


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
