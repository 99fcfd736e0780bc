"""Every way to end a game goes through its mode's guards."""

import pytest

from tests.client import refusal
from tests.races.racing import matched, running

pytestmark = pytest.mark.usefixtures("easy_deals")

ENDINGS = {
    "move": lambda client, code, game: client.move(game, 1, "R"),
    "leave": lambda client, code, game: client.post(f"races/{code}/leave/"),
    "replace": lambda client, code, game: client.post("games/", {"replaces": game["id"]}),
}


@pytest.mark.parametrize("end", ENDINGS.values(), ids=ENDINGS)
def test_a_token_cannot_end_a_rated_race_between_people(account, new_api, clock, end):
    ann, bob = account("ann"), account("bob")
    code, hers, his = matched(clock, ann, bob)
    assert refusal(end(new_api(ann.player), code, hers)) == (403, "forbidden")
    assert ann.get("games/").json()["results"] == [hers]

    assert end(ann, code, hers).status_code < 300
    bob.play(his, "AC>F", "R")
    assert ann.board("ratings", via_api="false") == [(1, "bob"), (2, "ann")]


@pytest.mark.parametrize("end", ENDINGS.values(), ids=ENDINGS)
def test_a_token_can_end_an_unrated_race(account, new_api, clock, end):
    ann = account("ann")
    code, game, _ = running(clock, ann, account("bob"))
    assert end(new_api(ann.player), code, game).status_code < 300
    assert (ann.game(game)["status"], ann.game(game)["via_api"]) == ("lost", True)
