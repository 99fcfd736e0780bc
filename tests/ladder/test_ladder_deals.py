from importlib import import_module
from itertools import pairwise
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games.common.solver_pool import pool
from games.common.stock import Orders
from games.engine import Rules, State, Status, numbered, parse_deck
from games.ladder.rules.bands import BANDS, band_of
from games.ladder.rules.grading import graded, rating_for, with_suits
from games.ladder.rules.stakes import LadderSkill, stakes_of
from games.ladder.services import deals, games
from games.models import Game, LadderDeal
from games.solver.verdicts import Difficulty
from tests.client import refusal
from tests.decks import EASY, HOPELESS
from tests.factories import stock_ladder


class Panel:
    """Stands in for the solver, with set shares of wins. It notes what each try was given."""

    def __init__(self, careless=0, blind=0.5, coach=0.5):
        self.blind, self.coach, self.seeds, self.decks = (careless, blind, "hard"), coach, [], set()

    def __call__(self, job, decks, *options):
        self.seeds.append(options[-1])
        if job == "blind_shares":
            return self.blind
        self.decks.update(decks)
        return self.coach


def test_a_deal_that_the_panel_wins_more_is_rated_lower():
    ratings = [rating_for(wins / 4) for wins in range(21)]
    assert all(harder >= easier for harder, easier in pairwise(ratings))
    assert (ratings[0], ratings[10], ratings[-1]) == (BANDS[-1][-1], 1226, 0)


def test_no_try_is_repeated_and_no_naming_of_the_suits_is_favoured():
    deal, twin = Panel(), Panel()
    assert graded(numbered(1), Rules(), deal).rating == rating_for(2)
    graded(with_suits(numbered(1), "HCSD"), Rules(), twin)
    assert len({*deal.seeds, *twin.seeds}) == 2 * len(deal.seeds)
    assert (deal.decks, len(deal.decks)) == (twin.decks, 8)


@pytest.mark.parametrize("shares", [{"careless": 0.9}, {"coach": 1 / 16}])
def test_a_deal_that_skill_does_not_decide_is_left_out(shares):
    assert graded(numbered(1), Rules(), Panel(**shares), [range(3000)]) is None


def test_grading_stops_once_the_wanted_band_is_out_of_reach():
    panel = Panel(blind=1)
    assert graded(numbered(1), Rules(), panel, BANDS[-1:]) is None
    assert not panel.decks


def test_an_upgrade_drops_the_deals_that_were_graded_the_old_way(db):
    stock_ladder(1000)
    migration = import_module("games.migrations.0029_ladder_by_many_tries")
    migration.drop_spare_deals(apps, SimpleNamespace(connection=connection))
    assert not LadderDeal.objects.exists()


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


def test_every_rating_has_a_band():
    assert band_of(1000) == range(925, 1075)
    assert all(lower.stop == higher.start for lower, higher in pairwise(BANDS))
    assert (band_of(100), band_of(2500)) == (BANDS[0], BANDS[-1])


def test_a_start_orders_deals_for_the_game_after_it(api, settings, monkeypatch):
    settings.SPARE_DEALS = 1
    monkeypatch.setattr(deals, "_orders", Orders())
    api.start_ladder(draw=3)
    short = {band for draw, band in deals._shortages() if draw == 3}
    assert short == {band_of(1000 - 88), band_of(1000), band_of(1000 + 88)}


def test_a_deal_that_nobody_can_win_is_left_out(db, solver):
    assert graded(parse_deck(HOPELESS), Rules(), pool.run) is None


@pytest.mark.slow
def test_with_none_in_stock_a_winnable_deal_is_found(api, solver, monkeypatch):
    decks = iter(map(numbered, range(700_001, 700_100)))
    monkeypatch.setattr(deals, "shuffled", lambda _: next(decks))
    monkeypatch.setattr(games, "_SECONDS_TO_SEARCH", 200)
    assert api.post("ladder/games/").status_code == 201
    assert api.ladder()["stake"]["deal_rating"] == 1000
    deck = Game.objects.get().cards
    line = pool.run("grade_deck", deck, Rules(), list(Difficulty), 10, False).line
    assert State.start(deck, Rules()).play_all(line).status is Status.WON


@pytest.mark.parametrize("meanwhile", ["nothing", "another takes a deal", "a deal is graded"])
def test_a_game_is_played_for_the_stake_that_was_shown(api, new_api, meanwhile):
    stock_ladder(700, 990, 1070)
    shown = api.ladder()["stake"]
    if meanwhile == "another takes a deal":
        new_api().post("ladder/games/")
    elif meanwhile == "a deal is graded":
        stock_ladder(1000)
    assert api.post("ladder/games/").status_code == 201
    assert api.ladder()["stake"] == shown


def test_a_deal_of_another_band_never_stands_in(api, monkeypatch):
    monkeypatch.setattr(games, "_SECONDS_TO_SEARCH", 0)
    stock_ladder(924, 1075)
    assert refusal(api.post("ladder/games/")) == (503, "unavailable")
    assert not Game.objects.exists()


def test_a_start_does_not_search_while_the_solver_is_crowded(api, monkeypatch):
    monkeypatch.setattr(games, "coach_is_ready", lambda: True)
    monkeypatch.setattr(games, "add_deal", lambda *_: pytest.fail("It searched"))
    monkeypatch.setattr(games.pool, "callers", 4)
    assert refusal(api.post("ladder/games/")) == (503, "unavailable")


def test_nobody_waits_for_the_coach_to_compile(api, monkeypatch):
    monkeypatch.setattr(games, "coach_is_ready", lambda: False)
    assert "No ladder deal is ready yet" in api.post("ladder/games/").text


@pytest.mark.slow
def test_the_chore_fills_only_what_is_short(transactional_db, solver, settings):
    settings.SPARE_DEALS = 1
    stock_ladder(*(band.start for band in BANDS), draw=3)
    stock_ladder(*(band.start for band in BANDS if 1000 not in band))
    while LadderDeal.objects.count() < 2 * len(BANDS):
        deals.top_up_ladder_deals()
    deals.top_up_ladder_deals()
    [new] = LadderDeal.objects.exclude(deck=EASY)
    assert (new.draw, new.rating in band_of(1000)) == (1, True)
