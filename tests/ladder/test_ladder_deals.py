from itertools import pairwise

import pytest

from games.common.solver_pool import pool
from games.engine import Rules, State, Status, numbered, parse_deck
from games.ladder.rules.grading import BANDS, RATINGS, graded, rating_for, suited_to
from games.ladder.rules.stakes import LadderSkill, stakes_of
from games.ladder.services import deals, games
from games.models import Game, LadderDeal
from tests.client import refusal
from tests.decks import EASY, HOPELESS
from tests.factories import stock_ladder


def test_a_deal_that_the_panel_wins_more_is_rated_lower():
    ratings = [rating_for(wins / 4) for wins in range(17)]
    assert all(harder >= easier for harder, easier in pairwise(ratings))
    assert (ratings[0], ratings[8], ratings[-1]) == (RATINGS[-1], 1133, RATINGS[0])


def test_a_loss_always_costs_and_even_results_lead_nowhere():
    skill = LadderSkill()
    for game in range(400):
        _, win, loss, sigma_change = stakes_of(skill, 1000)
        assert loss < 0 < win
        skill = skill.changed(loss if game % 2 else win, sigma_change)
    assert abs(skill.rating - 1000) < 15
    assert stakes_of(skill, 5000).loss == -1


def test_winning_deals_of_one_strength_for_ever_stops_raising_a_rating():
    skill = LadderSkill()
    for _ in range(1000):
        stakes = stakes_of(skill, 1500)
        skill = skill.changed(stakes.win, stakes.sigma_change)
    assert (skill.rating, stakes.win) == (2100, 0)


def test_every_rating_is_suited_by_a_whole_band_or_more():
    assert suited_to(1000) == range(850, 1151)
    assert set(BANDS[0]) <= set(suited_to(100))
    assert set(BANDS[-1]) <= set(suited_to(2500))


def test_a_deal_that_anyone_wins_or_nobody_can_is_left_out(db, solver):
    assert [graded(parse_deck(deck), Rules(), pool.run) for deck in (EASY, HOPELESS)] == [None] * 2


@pytest.mark.slow
def test_with_none_in_stock_a_deal_is_found_that_the_coach_wins(api, solver, monkeypatch):
    decks = iter(map(numbered, range(700_001, 700_100)))
    monkeypatch.setattr(deals, "shuffled", lambda _: next(decks))
    monkeypatch.setattr(games, "_SECONDS_TO_SEARCH", 200)
    assert api.post("ladder/games/").status_code == 201
    assert api.ladder()["stake"]["deal_rating"] in suited_to(1000)
    deck = Game.objects.get().cards
    end = State.start(deck, Rules()).play_all(pool.run("coach_game", deck, Rules()))
    assert end.status is Status.WON


def test_if_the_search_finds_nothing_the_nearest_deal_will_do(api, monkeypatch):
    monkeypatch.setattr(games, "_SECONDS_TO_SEARCH", 0)
    assert refusal(api.post("ladder/games/")) == (503, "unavailable")
    assert not Game.objects.exists()
    stock_ladder(1700, 1400)
    assert api.post("ladder/games/").status_code == 201
    assert api.ladder()["stake"]["deal_rating"] == 1400


def test_nobody_waits_for_the_coach_to_compile(api, monkeypatch):
    monkeypatch.setattr(games, "coach_is_ready", lambda: False)
    assert "No ladder deal is ready yet" in api.post("ladder/games/").text


@pytest.mark.slow
def test_the_chore_fills_only_what_is_short(transactional_db, solver, settings):
    settings.SPARE_DEALS = 1
    stock_ladder(*(band.start for band in BANDS), draw=3)
    stock_ladder(*(band.start for band in BANDS if band != BANDS[2]))  # a new player's
    while LadderDeal.objects.count() < 2 * len(BANDS):
        deals.top_up_ladder_deals()
    deals.top_up_ladder_deals()
    [new] = LadderDeal.objects.exclude(deck=EASY)
    assert (new.draw, new.rating in BANDS[2]) == (1, True)
