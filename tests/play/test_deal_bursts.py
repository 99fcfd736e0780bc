"""Many callers who want a deal at once."""

import threading
from collections import Counter
from datetime import date

import pytest

from games.common.errors import UnavailableError
from games.common.reasons import Reason
from games.common.solver_pool import pool
from games.common.stock import Orders
from games.common.workers.findings import WinnableDeal
from games.daily.services import dailies
from games.engine import Rules, numbered
from games.models import Daily, Source, SpareDeal
from games.play.services import winnable
from games.solver.verdicts import Difficulty
from tests.client import together
from tests.races.crowds import stock

pytestmark = pytest.mark.usefixtures("transactional_db")


@pytest.fixture
def jobs(monkeypatch):
    """The solver is ready, and finds any deal at once. Gives the jobs that it has run."""
    done = []
    monkeypatch.setattr(winnable, "_orders", Orders())
    monkeypatch.setattr(winnable, "SPARES_OF_EACH_SORT", 1)
    monkeypatch.setattr(winnable, "SPARES_FOR_A_BURST", 9)

    def run(name, rules, wanted, *_, in_background=False):
        done.append(name)
        return WinnableDeal(numbered(len(done)), wanted[0], ())

    monkeypatch.setattr(pool, "run", run)
    monkeypatch.setattr(pool, "wait_until_ready", lambda: True)
    monkeypatch.setattr(type(pool), "is_ready", True)
    return done


def stocked():
    assert winnable.top_up_spares() is None
    return Counter(SpareDeal.objects.values_list("draw", "scoring", "difficulty"))


def test_a_new_site_stocks_the_popular_sorts_and_use_deepens_the_stock(jobs):
    one, three = (1, "standard", "easy"), (3, "standard", "easy")
    assert stocked() == {one: 1, three: 1}
    for count in (4, 7, 9, 9):
        winnable.take_spares(Rules(), Difficulty.EASY, 1)
        assert stocked() == {one: count, three: 1}

    for rules in winnable.USUAL_RULES:
        winnable.take_spares(rules, None, 3)  # most have none to give
    have = stocked()
    assert have.pop(one) == have.pop(three) == 9
    assert list(have.values()) == [1] * 10


def test_topping_up_gives_way_to_players(jobs, monkeypatch):
    monkeypatch.setattr(pool, "callers", 1)
    assert winnable.top_up_spares()  # it is due again
    assert SpareDeal.objects.count() == len(jobs) == 1


def test_behind_two_jobs_the_table_gets_a_spare_or_else_a_random_deal(jobs, monkeypatch):
    monkeypatch.setattr(pool, "callers", 2)
    stock(1)
    deals = [winnable.winnable_or_random_deal(Rules(), Difficulty.EASY) for _ in range(2)]
    assert ([deal.source for deal in deals], jobs) == ([Source.WINNABLE, Source.RANDOM], [])


def test_no_spare_is_taken_twice():
    stock(8)
    taken = together(*[lambda: winnable.take_spares(Rules(), None, 2)] * 4)
    assert len({deal.deck for deals in taken for deal in deals}) == 8


@pytest.mark.parametrize("fails", [False, True])
def test_callers_share_the_making_of_a_missing_daily(monkeypatch, fails):
    all_wait, aside, runs = threading.Barrier(3), dailies._making._waiting_room.aside, []

    def run(name, deck, *_):
        runs.append(name)
        all_wait.wait()
        if fails:
            raise UnavailableError(Reason.SOLVER_BUSY)
        return WinnableDeal(deck, Difficulty.EASY, ())

    def ask():
        try:
            return dailies.daily_for(date(2026, 1, 1), 1)
        except UnavailableError:
            return None

    monkeypatch.setattr(pool, "run", run)
    monkeypatch.setattr(
        dailies._making._waiting_room, "aside", lambda: (all_wait.wait(), aside())[1]
    )
    assert together(ask, ask, ask) == [None if fails else Daily.objects.get()] * 3
    assert (runs, dailies._making._running) == (["grade_deck"], {})
