import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed

import psutil
import pytest

from games.common import solver_pool
from games.common.errors import UnavailableError
from games.common.workers import pool as pools
from games.common.workers.pool import Pool
from games.engine import Rules, Sight, State, numbered
from games.play.services import winnable
from tests.backends import wait_until
from tests.client import refusal
from tests.server import ROOT


@pytest.fixture
def cold(monkeypatch):
    """A pool with no process, which therefore never warms up."""
    monkeypatch.setattr(winnable, "pool", Pool(0))
    monkeypatch.setattr(pools, "WARM_UP_SECONDS", 0.01)


def test_until_the_solver_is_ready_only_the_table_gets_a_random_deal(api, cold):
    response = api.post("games/", {"deal": "winnable"})
    assert refusal(response) == (503, "unavailable")
    assert "warming up" in response.json()["message"]
    assert api.new_game(deal="winnable", or_random=True)["deal"]["source"] == "random"


def test_a_full_queue_refuses_at_once(monkeypatch):
    monkeypatch.setattr(pools, "MOST_WAITING", 2)
    monkeypatch.setattr(pools, "LONGEST_WAIT_SECONDS", 0.01)
    pool = Pool(0)
    with ThreadPoolExecutor(3) as callers:
        calls = as_completed(callers.submit(pool.run, "assess") for _ in range(3))
        assert "busy" in str(next(calls).exception())
        assert not pool.is_ready
        pool._set_status(0, is_running=True)  # the other two queue, and give up as none is taken
        assert ["busy" in str(call.exception()) for call in calls] == [True, True]


def solver_processes():
    children = psutil.Process().children()
    alive = [child for child in children if child.status() != psutil.STATUS_ZOMBIE]
    return {child for child in alive if "games.common.workers.process" in child.cmdline()}


@pytest.fixture
def own_pool(solver, monkeypatch):
    """A warm pool, and its one process."""
    monkeypatch.setattr(pools, "LONGEST_WAIT_SECONDS", 120)
    others, pool = solver_processes(), Pool(1)
    assert pool.wait_until_ready(120)
    [process] = solver_processes() - others
    return pool, process


@pytest.mark.slow
def test_a_process_that_dies_is_replaced_before_a_job_is_lost_to_it(own_pool):
    pool, process = own_pool
    before = solver_processes()
    process.kill()
    wait_until(lambda: solver_processes() - before, psutil.Error)
    assert pool.run("blind_game", numbered(1), Rules(), 0)


@pytest.mark.slow
def test_a_job_that_raises_fails_alone_and_is_logged(own_pool, caplog):
    pool, process = own_pool
    with pytest.raises(UnavailableError, match="stopped"):
        pool.run("no_such_job")
    assert pool.run("blind_game", numbered(1), Rules(), 0)
    assert process.is_running()
    assert "has no attribute 'no_such_job'" in caplog.text


@pytest.mark.slow
def test_a_job_that_cannot_be_sent_does_not_end_the_pool(own_pool):
    pool, _ = own_pool
    with pytest.raises(UnavailableError, match="stopped"):
        pool.run("blind_game", lambda: None)
    assert pool.run("blind_game", numbered(1), Rules(), 0)


@pytest.mark.slow
def test_the_server_itself_never_loads_the_compiler():
    check = (
        "import sys, klondike_site.urls; from games.common.features import feature_modules;"
        " feature_modules('chores'); sys.exit('numba' in sys.modules)"
    )
    command = [sys.executable, ROOT / "manage.py", "shell", "--no-imports", "-c", check]
    assert subprocess.run(command).returncode == 0


def test_advice_names_no_module_that_would_load_the_compiler(solver, db):
    advice = solver_pool.pool.run("advise", Sight.of(State.start(numbered(1), Rules())))
    check = "import pickle, sys; pickle.load(sys.stdin.buffer); sys.exit('numba' in sys.modules)"
    command = [sys.executable, "-c", check]
    assert subprocess.run(command, input=pickle.dumps(advice), cwd=ROOT).returncode == 0


@pytest.mark.slow
def test_the_solver_is_not_charged_to_a_budget(solver, monkeypatch):
    charged = []
    monkeypatch.setattr(pools, "charge", charged.append)
    assert solver_pool.pool.run("blind_game", numbered(1), Rules(), 0)
    assert not charged
