from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.services import create_guest
from games.common import background
from games.common.errors import UnavailableError
from games.common.reasons import Reason
from games.common.runtime import Runtime
from games.models import Race, Seat, SpareDeal, Ticket
from games.races.services import matchmaker, quick_match
from games.races.services.matchmaker import run_round
from tests.backends import wait_until
from tests.client import Api, refusal, together
from tests.races.crowds import queued, stock, writes
from tests.races.racing import column, look
from tests.server import PATIENCE

pytestmark = pytest.mark.usefixtures("clock")


@pytest.mark.parametrize("has_returning", [True, False])
def test_each_race_takes_one_spare_of_its_own(monkeypatch, has_returning):
    if connection.vendor == "sqlite":
        features = type(connection.features)
        monkeypatch.setattr(features, "can_return_rows_from_bulk_insert", has_returning)
    stock(7)
    queued(11)
    run_round(1)
    decks = [*Race.objects.values_list("deck"), *SpareDeal.objects.values_list("deck")]
    assert (Race.objects.count(), len(decks), len(set(decks))) == (5, 7, 7)
    matched = Ticket.objects.exclude(race=None).values_list("player", "race")
    assert set(matched) == set(Seat.objects.filter(is_away=True).values_list("player", "race"))


def test_matchmakers_at_once_seat_nobody_twice_and_waste_no_deal():
    stock(8)
    queued(12)
    together(*[lambda: run_round(1)] * 3)
    run_round(1)
    assert (Seat.objects.count(), Race.objects.count(), SpareDeal.objects.count()) == (12, 6, 2)


def test_when_the_spares_run_out_the_solver_finds_the_rest(easy_deals):
    stock(2)
    queued(8)
    run_round(1)
    assert (Race.objects.count(), SpareDeal.objects.count()) == (4, 0)


def test_a_pair_waits_on_while_there_is_no_deal(monkeypatch):
    def refuse(rules):
        assert not connection.in_atomic_block
        raise UnavailableError(Reason.SOLVER_BUSY)

    monkeypatch.setattr(matchmaker, "race_deal", refuse)
    queued(2)
    run_round(1)
    assert Ticket.objects.filter(race=None).count() == 2


@pytest.mark.parametrize("change", ["leaves", "changes draw", "goes silent"])
def test_one_who_goes_after_the_pairing_is_not_matched(monkeypatch, clock, change):
    stock(1)
    ann, _ = queued(2)
    pair_up = matchmaker.pair_up

    def pair_and_go(*arguments):
        pairs = pair_up(*arguments)
        if change == "leaves":
            quick_match.leave(ann)
        elif change == "changes draw":
            Ticket.objects.filter(player=ann).update(draw=3)
        else:
            clock.shift(matchmaker.GONE_AFTER)
        return pairs

    monkeypatch.setattr(matchmaker, "pair_up", pair_and_go)
    run_round(1)
    assert (Race.objects.count(), SpareDeal.objects.count()) == (0, 1)


def test_a_poll_writes_only_when_its_heartbeat_is_old(clock):
    [ann] = queued(1)
    for seconds, expected in ((2, 0), (1, 1), (1, 0)):
        clock.shift(timedelta(seconds=seconds))
        with CaptureQueriesContext(connection) as captured:
            quick_match.check(ann)
            quick_match.save_heartbeats()
        assert len(writes(captured)) == expected


def test_only_those_who_are_heard_from_stay_in_the_queue(clock):
    ann, _ = queued(2)
    clock.shift(matchmaker.GONE_AFTER)
    quick_match.heard_from(ann.pk)
    quick_match.save_heartbeats()
    assert [ticket.pk for ticket in matchmaker.waiting(1)] == [ann.pk]


def test_a_full_queue_refuses_a_newcomer(api, monkeypatch):
    monkeypatch.setattr(quick_match, "MOST_WAITING", 1)
    [ann] = queued(1)
    response = api.post("quick-match/")
    assert (refusal(response), response["Retry-After"]) == ((503, "unavailable"), "5")
    assert Api(ann).post("quick-match/").json()["queued"]


def test_guests_are_numbered(new_api):
    stock(1)
    new_api().post("quick-match/")
    code = new_api().post("quick-match/").json()["race"]
    assert column(look(code), "name") == [("Guest 1",), ("Guest 2",)]


@pytest.fixture
def thread(monkeypatch):
    """A matchmaker thread for draw 1, which runs a round only when woken."""
    monkeypatch.setattr(background, "runtime", own := Runtime())
    monkeypatch.setattr(quick_match, "_SECONDS_FOR_A_ROUND", PATIENCE)
    chore = background.Chore("matchmaker", lambda: run_round(1), seconds=3600)
    monkeypatch.setitem(matchmaker.matchmakers, 1, chore)
    background.Scheduler(chore).start()
    yield
    own.stop()


@pytest.mark.parametrize("is_busy", [False, True])
def test_joining_waits_for_its_round_unless_the_server_is_busy(thread, monkeypatch, is_busy):
    monkeypatch.setattr(quick_match, "server_is_busy", lambda: is_busy)
    stock(1)
    ann, bob = create_guest(), create_guest()
    assert quick_match.join(ann, 1, False).race is None
    assert (quick_match.join(bob, 1, False).race is None) == is_busy
    assert wait_until(lambda: quick_match.check(ann).race) == quick_match.check(bob).race
