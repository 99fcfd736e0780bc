"""A deal in play gets no help by way of a copy."""

from datetime import timedelta

import pytest

from games.engine import format_deck, numbered, parse_deck
from games.models import Daily
from games.workers.grading import with_suits
from tests.api.client import Api, refusal
from tests.api.racing import running
from tests.decks import EASY, TRAP
from tests.factories import stock_ladder

pytestmark = pytest.mark.usefixtures("clock")


def swapped(deck, first, second):
    cards = deck.split()
    cards[first], cards[second] = cards[second], cards[first]
    return " ".join(cards)


@pytest.mark.parametrize(
    "deck",
    [EASY, format_deck(with_suits(parse_deck(EASY), "HSCD")), swapped(EASY, 1, 51)],
    ids=["the same", "other suits", "two hidden cards guessed wrong"],
)
def test_a_scouted_daily_typed_in_has_no_help_until_it_is_public(api, clock, deck):
    game = api.new_game(deck=deck, draw=3)
    assert not game["allows_hints"]
    for route in ("hint", "advice"):
        assert refusal(api.post(f"games/{game['id']}/{route}/")) == (403, "forbidden")
    again = api.new_game(again=game["id"], replaces=game["id"])
    assert not again["allows_hints"]
    for route in ("review", "analysis"):
        assert refusal(api.get(f"games/{game['id']}/{route}/")) == (403, "forbidden")
    assert Api().get(f"games/{game['id']}/replay/").status_code == 404
    assert api.post("races/", {"against": "recording", "game": game["id"]}).status_code == 403

    clock.move_to("2026-06-11 01:00Z", tick=False)
    assert api.game(again)["allows_hints"]
    assert Api().get(f"games/{game['id']}/replay/").json()["deck"] == deck


def test_each_opening_card_counts(api):
    for place in (0, 7, 13, 18, 22, 25, 27):
        assert api.new_game(deck=swapped(EASY, place, 49))["allows_hints"]


def test_a_numbered_deal_is_held_back_while_yesterdays_attempts_may_run(api, clock):
    Daily.objects.filter(day="2026-06-10", draw=3).update(deck=format_deck(numbered(7)))
    for moment, allows_hints in (("09 23:59", True), ("11 00:59", False), ("11 01:00", True)):
        clock.move_to(f"2026-06-{moment}Z", tick=False)
        assert api.new_game(number=7)["allows_hints"] == allows_hints


def test_a_copy_of_a_race_is_secret_until_its_last_player_stops(api, new_api, clock, easy_deals):
    Daily.objects.all().delete()
    ann, bob = new_api(), new_api()
    _, first, second = running(clock, ann, bob)
    ann.play(first, "R")
    copy = api.new_game(deck=EASY)
    assert not copy["allows_hints"]
    clock.shift(timedelta(minutes=1))
    bob.play(second, "R")
    assert api.game(copy)["allows_hints"]


def test_a_copy_of_a_ladder_game_gets_no_advice_for_it(api, new_api):
    stock_ladder(1000, deck=TRAP)
    game, helper = api.post("ladder/games/").json(), new_api()
    copy = helper.new_game(deck=swapped(TRAP, 1, 51))
    assert refusal(helper.post(f"games/{copy['id']}/advice/")) == (403, "forbidden")
    api.play(game, "R")
    assert helper.game(copy)["allows_hints"]
