"""A deal in play gets no help by way of a copy."""

from datetime import timedelta

import pytest

from games.common import broadcast
from games.engine import format_deck, numbered, parse_deck
from games.ladder.rules.grading import with_suits
from games.models import Daily, Game
from games.play.services import lookalikes
from tests.client import Api, refusal
from tests.decks import EASY, TRAP
from tests.events.organising import new_event, run_chores, start
from tests.factories import stock_ladder
from tests.races.racing import running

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


def test_a_numbered_deal_is_secret_lookalike_while_yesterdays_attempts_may_run(api, clock):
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


def copy_of_a_race(clock, api, new_api):
    """A copy with a move made, and a call that ends its race."""
    ann, bob = new_api(), new_api()
    _, first, second = running(clock, ann, bob)
    ann.play(first, "R")
    return api.play(api.new_game(deck=EASY), "D"), lambda: bob.play(second, "R")


def copy_of_a_round(clock, api, new_api):
    ann = new_api()
    code = new_event(ann, ann, allows_programs=True)
    run_chores()
    game = start(ann, code)
    return api.play(api.new_game(deck=EASY), "D"), lambda: (ann.play(game, "R"), run_chores())


def copy_of_a_ladder_game(clock, api, new_api):
    game = (ann := new_api()).start_ladder()
    return api.play(api.new_game(deck=EASY), "D"), lambda: ann.play(game, "R")


@pytest.mark.usefixtures("easy_deals", "no_daily_today")
@pytest.mark.parametrize("copy_of", [copy_of_a_race, copy_of_a_round, copy_of_a_ladder_game])
def test_an_open_copy_shows_its_hints_as_soon_as_the_deal_has_ended(
    api, new_api, clock, monkeypatch, copy_of
):
    copy, end_the_deal = copy_of(clock, api, new_api)
    assert not copy["allows_hints"]
    notices = []
    monkeypatch.setattr(broadcast, "publish", lambda topic, **_: notices.append(topic))
    end_the_deal()
    assert broadcast.game_topic(copy["id"]) in notices
    assert api.play(copy, "D")["allows_hints"]


def test_an_offline_copy_is_public_as_soon_as_the_deal_has_ended(api, new_api):
    stock_ladder(1000, deck=format_deck(numbered(7)))
    game = api.post("ladder/games/").json()
    sent = {"id": "0123456789abcdef", "number": 7, "log": [["R", 0]]}
    replay = f"games/{new_api().post('offline-games/', sent).json()['id']}/replay/"
    assert Api().get(replay).status_code == 404
    api.play(game, "R")
    assert Api().get(replay).status_code == 200


@pytest.mark.usefixtures("no_daily_today")
def test_a_copy_of_two_deals_is_secret_until_both_have_ended(api, new_api, clock):
    ann, bob = new_api(), new_api()
    earlier = ann.start_ladder()
    clock.shift(timedelta(minutes=1))
    later, copy = bob.start_ladder(), api.new_game(deck=EASY)
    bob.play(later, "R")
    assert not api.game(copy)["allows_hints"]
    ann.play(earlier, "R")
    assert api.game(copy)["allows_hints"]


@pytest.mark.usefixtures("no_daily_today")
def test_a_copy_of_a_deleted_deal_is_released_by_the_chore(api, new_api):
    game, copy = new_api().start_ladder(), api.new_game(deck=EASY)
    lookalikes.recheck_lookalikes()
    assert not api.game(copy)["allows_hints"]
    Game.objects.filter(public_id=game["id"]).delete()
    lookalikes.recheck_lookalikes()
    assert api.game(copy)["allows_hints"]
