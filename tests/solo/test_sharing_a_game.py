"""A link to the deal of a game, whose cards may still be hidden, and what else is shared."""

import pytest

from games.models import Game
from tests.client import Api
from tests.decks import EASY, OPENING

pytestmark = pytest.mark.sqlite_is_enough


def follow(api, game, query=""):
    return api.client.get(f"/deals/game-{game['id']}/{query}")


def assert_waits(response):
    assert (response.status_code, "Refresh" in response) == (200, True)
    assert EASY[:8] not in response.text


def test_hidden_cards_are_given_to_nobody_until_the_game_is_over(api, no_daily_today):
    game = api.ranked_game()
    assert_waits(follow(Api(), game))
    assert follow(Api(api.player), game).url == f"/games/{game['id']}/"
    assert api.game(game)["ranked"]
    api.play(game, "R")
    query = "?draw=3&scoring=vegas&max_recycles=null"
    assert follow(Api(), game, query).url == f"/deals/{EASY.replace(' ', '')}/{query}"


def test_cards_that_the_player_chose_are_given_at_once(api):
    response = follow(Api(), api.new_game(deck=OPENING))
    assert response.url == f"/deals/{OPENING.replace(' ', '')}/?draw=1"


def test_a_deal_that_others_are_playing_is_not_given(api, clock):
    daily = api.play(api.start_daily(), "R")
    assert follow(api, daily).status_code == 404
    assert_waits(follow(api, api.play(api.new_game(deck=EASY), "R")))


@pytest.mark.parametrize(("score", "is_shown"), [(-345, False), (345, True)])
def test_a_negative_score_is_left_out_of_what_is_shared(api, score, is_shown):
    game = api.play(api.new_game(deck=OPENING), "D", "R")
    Game.objects.update(score=score)
    challenge = api.client.get(f"/challenge/{game['id']}/").text
    preview = api.client.get(f"/replays/{game['id']}/").text.partition("</head>")[0]
    assert ("345</dd>" in challenge, "345. Watch" in preview) == (is_shown, is_shown)
