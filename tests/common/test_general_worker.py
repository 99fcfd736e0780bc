import math
import os

import psutil
import pytest
from django.db import transaction

from games.common.errors import UnavailableError
from games.common.workers import general
from games.common.workers import pool as pools
from games.common.workers.general import in_worker
from games.engine import MalformedError, Reason, parse_move
from tests.backends import wait_until

pytestmark = pytest.mark.usefixtures("transactional_db")


def test_a_refusal_comes_back_as_itself_and_a_fault_as_a_503(caplog):
    assert in_worker(parse_move, "7H>3") == parse_move("7H>3")
    with pytest.raises(MalformedError) as refused:
        in_worker(parse_move, "?")
    assert refused.value.reason is Reason.NOT_A_MOVE
    with pytest.raises(UnavailableError) as failed:
        in_worker(math.sqrt, "x")
    assert "solver" not in str(failed.value)
    assert "TypeError" in caplog.text


def test_a_transaction_may_not_wait_for_the_worker():
    with transaction.atomic(), pytest.raises(RuntimeError):
        in_worker(os.getpid)


def test_only_a_foreground_job_is_charged(monkeypatch):
    charged = []
    monkeypatch.setattr(pools, "charge", charged.append)
    in_worker(math.factorial, 5000, in_background=True)
    assert not charged
    in_worker(math.factorial, 5000)
    assert charged[0] > 0


def test_an_idle_worker_exits_and_the_next_job_starts_another(monkeypatch):
    monkeypatch.setattr(general.pool, "idle_seconds", 0.01)
    first = in_worker(os.getpid)
    wait_until(lambda: not psutil.pid_exists(first))
    assert in_worker(os.getpid) not in (first, os.getpid())
