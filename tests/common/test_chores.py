"""The scheduler, what wakes the features' chores, and what their queries cost."""

import re
import threading
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.utils import timezone

from games.common import background, broadcast
from games.common.background import Chore, Scheduler
from games.common.features import declared
from games.common.runtime import Runtime
from games.common.solver_pool import pool
from games.engine import Rules
from games.models import Event, Game
from games.races.services.clock import new_race
from siteconfig.models import Settings
from tests.backends import wait_until
from tests.events.organising import new_event
from tests.server import PATIENCE

NEVER = 3600  # seconds between polls
CHORES = {chore.name: chore for chore in declared("chores", "chores")}


@pytest.fixture
def schedule(transactional_db, monkeypatch):
    monkeypatch.setattr(background, "runtime", own := Runtime())
    yield lambda *chores: Scheduler(*chores).start()
    own.stop()


def test_a_chore_runs_at_the_start_when_it_said_and_when_woken(schedule):
    runs, due_at = [], timezone.now() + timedelta(seconds=0.2)

    def work():
        runs.append(timezone.now())
        return due_at if runs[-1] < due_at else None

    schedule(chore := Chore("test", work, NEVER))
    wait_until(lambda: runs and runs[-1] >= due_at)
    before = len(runs)
    chore.wake(timezone.now() + timedelta(hours=1))
    assert chore.wake().wait(PATIENCE)
    assert len(runs) == before + 1 <= 4


def test_a_poll_finds_work_that_nobody_told_of_and_outlives_a_failure(schedule, caplog):
    runs = []

    def work():
        runs.append(None)
        if len(runs) == 1:
            raise ValueError

    schedule(Chore("test", work, seconds=0.01))
    wait_until(lambda: len(runs) > 2)
    assert "test failed" in caplog.text


def test_long_chores_on_every_thread_do_not_delay_a_clock(schedule):
    release, begun = threading.Event(), threading.Semaphore(0)

    def hold():
        begun.release()
        release.wait(PATIENCE)

    clock = Chore("clock", lambda: None, NEVER)
    schedule(clock, *(Chore(f"long {n}", hold, NEVER) for n in range(5)))
    assert all(begun.acquire(timeout=PATIENCE) for _ in range(5))
    assert clock.wake().wait(PATIENCE / 2)
    release.set()


def test_a_command_tells_the_servers_of_its_work_once_it_is_saved(schedule, monkeypatch):
    runs, sent = [], []
    schedule(Chore("test", lambda: runs.append(None), NEVER))
    wait_until(lambda: runs)
    monkeypatch.setattr(broadcast, "bridge", lambda: type("Bridge", (), {"send": sent.append}))
    with transaction.atomic():
        Chore("test", lambda: None).wake_on_commit()  # as in a process that runs no chores
        assert not sent
    assert sent == ["chore:test"]
    wait_until(lambda: len(runs) == 2)


def test_a_clock_is_woken_for_a_new_deadline_and_finds_it_again_after_a_restart(
    clock, account, monkeypatch
):
    ann, woken = account("ann"), {}
    monkeypatch.setattr(
        Chore, "wake_on_commit", lambda self, at=None: woken.update({self.name: at})
    )
    ann.post("daily/today/games/")
    new_event(ann, after=3600)
    race = new_race(Rules(), due_at=timezone.now() + timedelta(seconds=3))
    event = Event.objects.get()
    assert woken == {
        "timekeeper": Game.objects.get().deadline,
        "race starter": race.due_at,
        "event clock": event.due_at,
        "event dealer": event.starts_at - timedelta(minutes=10),
    }
    assert {name: CHORES[name].work() for name in woken} == woken


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It reads SQLite's query plans")
def test_no_chore_scans_a_table(clock, monkeypatch):
    monkeypatch.setattr(pool, "wait_until_ready", lambda: True)
    Settings(is_private=True).save()
    new_race(Rules())
    queries = []

    def record(execute, sql, params, *rest):
        queries.append((chore.name, sql, params))
        return execute(sql, params, *rest)

    with connection.execute_wrapper(record):
        for chore in CHORES.values():
            chore.work()
    assert {name for name, _, _ in queries} > {"lobby cleaner", "close_lapsed_sockets", "stocker"}

    with connection.cursor() as cursor:
        partial = cursor.execute("SELECT name FROM sqlite_master WHERE sql LIKE '%INDEX%WHERE%'")
        may_scan = {name for (name,) in partial}  # these hold only the rows that wait
        may_scan |= {"games_pendingrebuild", "games_chatmessage"}  # every row is work
        may_scan |= {"siteconfig_settings", "siteconfig_page"}  # a few rows
        steps = [
            (name, step)
            for name, sql, params in queries
            for *_, step in cursor.execute(f"EXPLAIN QUERY PLAN {sql}", params).fetchall()
        ]
    scans = [(name, step) for name, step in steps if re.match("SCAN|SEARCH.*AUTOMATIC", step)]
    assert [scan for scan in scans if may_scan.isdisjoint(scan[1].split())] == []
