import psutil
import pytest

from tests.backends import SQLITE, wait_until
from tests.server import NO_SOLVER, Server

# Stands in for a Numba that cannot load. It waits for the test's word, so the server starts first.
BROKEN_NUMBA = """
import os, pathlib, time
server = os.getppid()
while os.getppid() == server and not pathlib.Path(__file__).with_name("fail").exists():
    time.sleep(0.05)
raise ImportError("no compiler")
"""


def health(server):
    response = server.get("/healthz")
    return response.status_code, response.json()


def test_a_healthy_site_says_ok(server):
    assert health(server) == (200, {"status": "ok"})


@pytest.mark.slow
def test_a_solver_that_cannot_start_is_unhealthy_until_it_can(tmp_path):
    (tmp_path / "numba.py").write_text(BROKEN_NUMBA)
    with Server(tmp_path / "data", PYTHONPATH=str(tmp_path)).running() as server:
        assert health(server) == (200, {"status": "ok"})  # warming up is no fault
        (tmp_path / "fail").touch()
        wait_until(lambda: health(server)[0] == 503)
        assert health(server)[1] == {"code": "unavailable", "message": "The solver cannot start."}
        player = server.guest()
        assert "stopped" in player.post("games/", json={"deal": "winnable"}).json()["message"]
        player.play(player.new_game(deal="winnable", or_random=True), "D")

        (tmp_path / "numba.py").unlink()
        wait_until(lambda: health(server)[0] == 200, seconds=120)
        assert player.new_game(deal="winnable")["deal"]["source"] == "winnable"


@pytest.mark.slow
@pytest.mark.skipif(not psutil.LINUX, reason="Only Linux can limit a process that is running")
def test_a_full_disk_is_unhealthy_until_there_is_room(tmp_path):
    with Server(tmp_path, **SQLITE, **NO_SOLVER).running() as server:
        process = psutil.Process(server.process.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (64 * 1024, usual[1]))
        status, answer = health(server)
        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        assert status == 503
        assert answer["message"] == "The disk is full, or cannot be written."
        assert health(server) == (200, {"status": "ok"})
