"""A job that always fails holds up no other, and is not tried for ever."""

from datetime import timedelta

import pytest

from games.coach.services import analysis
from games.common.errors import UnavailableError
from games.common.reasons import Reason
from games.events.services import dealing
from games.ladder.mode import LadderMode
from games.models import Analysis, Event, Inspection, PendingRebuild, Seat, Standing
from games.play.services import inspections
from games.races.services import rooms
from games.rankings.services import standings
from tests.client import refusal
from tests.decks import HOPELESS
from tests.events.organising import new_event
from tests.races.racing import room

pytestmark = pytest.mark.usefixtures("clock")

# The first is what the pool raises for a job that fails, or that kills its process.
FAULTS = [UnavailableError(Reason.SOLVER_STOPPED), ZeroDivisionError()]


def spoil(monkeypatch, owner, name, is_spoilt, fault):
    """Makes the function fail for some arguments. Returns the list of those failures."""
    failures, real = [], getattr(owner, name)

    def spoilt(*arguments):
        if is_spoilt(*arguments):
            failures.append(fault)
            raise fault
        return real(*arguments)

    monkeypatch.setattr(owner, name, spoilt)
    return failures


def look(api, game):
    return api.get(f"games/{game['id']}/analysis/")


def lost_game(api):
    return api.play(api.new_game(deck=HOPELESS), *"D" * 10, "R")


@pytest.mark.usefixtures("solver")
@pytest.mark.parametrize("fault", FAULTS)
def test_an_analysis_is_given_up_and_the_backlog_goes_on(api, clock, monkeypatch, fault):
    bad, good = lost_game(api), lost_game(api)
    analysis.queue_latest_games(api.player)
    look(api, bad)
    with monkeypatch.context() as patch:
        failures = spoil(patch, analysis, "_findings", lambda g: g.public_id == bad["id"], fault)
        analysis.work_through_queue()
        assert [look(api, game).status_code for game in (bad, good)] == [202, 200]
        for _ in range(6):
            clock.shift(timedelta(minutes=2))
            analysis.work_through_queue()
            answer = look(api, bad)
    assert (len(failures), refusal(answer)) == (3, (503, "unavailable"))
    assert analysis.queue_latest_games(api.player) == 0  # or a profile would wait for it

    monkeypatch.setattr(analysis, "MOST_AWAITED", 1)
    assert look(api, lost_game(api)).status_code == 202  # it holds no place in the queue
    analysis.work_through_queue()

    clock.shift(timedelta(days=1))
    assert look(api, bad).status_code == 202
    analysis.work_through_queue()
    assert look(api, bad).status_code == 200


@pytest.mark.usefixtures("solver")
def test_a_busy_solver_costs_an_analysis_no_try(api, monkeypatch):
    look(api, lost_game(api))
    busy = UnavailableError(Reason.SOLVER_BUSY)
    failures = spoil(monkeypatch, analysis, "_findings", lambda _: len(failures) < 5, busy)
    for _ in range(6):
        analysis.work_through_queue()
    assert Analysis.objects.get().is_done


@pytest.mark.usefixtures("solver")
def test_an_analysis_waits_for_the_coach_to_compile_and_loses_no_try(api, monkeypatch):
    look(api, lost_game(api))
    monkeypatch.setattr(analysis, "coach_is_ready", lambda: False)
    assert analysis.work_through_queue() is not None
    assert list(Analysis.objects.values_list("tries", "accuracy")) == [(0, None)]


@pytest.mark.parametrize("fault", FAULTS)
def test_an_inspection_is_tried_ever_more_seldom_and_then_given_up(
    account, clock, monkeypatch, fault
):
    ann = account("ann")
    bad, _ = (ann.play(ann.start_ladder(), "D", "R") for _ in range(2))
    monkeypatch.setattr(LadderMode, "inspect", lambda *_: [])
    failures = spoil(
        monkeypatch, LadderMode, "inspect", lambda _, job: job.game.public_id == bad["id"], fault
    )
    waiting = Inspection.objects.exclude(due_at=None)
    inspections.work_through_queue()
    assert [each.game.public_id for each in waiting.all()] == [bad["id"]]
    while (job := waiting.first()) and len(failures) < 50:
        clock.move_to(job.due_at, tick=False)
        inspections.work_through_queue()
    assert len(failures) == 15  # at 0, 2, 4, 8… minutes, until a week has passed


def test_a_rebuild_that_fails_holds_up_no_other(account, monkeypatch):
    ann, bob = account("ann"), account("bob")
    for each in (ann, bob):
        each.win_daily()
        PendingRebuild.objects.create(player=each.player)
    Standing.objects.all().delete()
    spoil(monkeypatch, standings, "_rebuild", lambda pk, _: pk == ann.player.pk, KeyError())
    standings.finish_rebuilds()
    assert set(Standing.objects.values_list("player", flat=True)) == {bob.player.pk}
    assert PendingRebuild.objects.get().player == ann.player


@pytest.mark.usefixtures("easy_deals")
def test_an_event_whose_deal_fails_holds_up_no_other(account, monkeypatch):
    ann = account("ann")
    bad, _ = (new_event(ann, after=seconds) for seconds in (400, 500))
    Event.objects.update(next_deck="")
    spoil(monkeypatch, dealing, "_find_deal", lambda event: event.code == bad, KeyError())
    dealing.prepare_deals()
    assert Event.objects.get(next_deck="").code == bad


def test_a_room_that_fails_to_clear_holds_up_no_other(account, clock, monkeypatch):
    bad, _ = (room(account(name)) for name in ("ann", "bob"))
    clock.shift(timedelta(days=2))
    spoil(monkeypatch, rooms, "locked", lambda race: race.code == bad, KeyError())
    rooms.clean_up_lobbies()
    assert Seat.objects.get().race.code == bad
