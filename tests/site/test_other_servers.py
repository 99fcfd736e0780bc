"""`klondike_site.asgi:application` runs under any ASGI server."""

import re
import signal
import subprocess
import sys

import httpx
import psutil
import pytest

from tests.backends import SQLITE, free_port, wait_until
from tests.server import PATIENCE, ROOT, Server
from tests.shared import once

pytestmark = pytest.mark.full


def set_up_by_hand(folder):
    for command in (["migrate"], ["collectstatic", "--no-input"]):
        assert Server(folder, **SQLITE).run(*command).returncode == 0


@pytest.mark.parametrize(("name", "options"), [("daphne", ["-v", "0"]), ("uvicorn", [])])
def test_it_serves_pages_and_sockets_and_stops_cleanly(solver, tmp_path, name, options):
    server = Server(tmp_path)
    server.copy_from(once("set-up-by-hand", set_up_by_hand))
    server.port = free_port()
    server.url = f"http://127.0.0.1:{server.port}"
    command = [
        sys.executable,
        "-m",
        name,
        *options,
        "--port",
        str(server.port),
        "klondike_site.asgi:application",
    ]
    env = server.env | {"DJANGO_SETTINGS_MODULE": "klondike_site.settings"}
    with server.log.open("w") as log:
        process = subprocess.Popen(command, cwd=ROOT, env=env, stdout=log, stderr=log)
    try:
        home = wait_until(lambda: httpx.get(server.url, timeout=PATIENCE).text, httpx.ConnectError)
        script = re.search(r'src="(/static/[^"]+\.js)"', home)[1]
        assert httpx.get(server.url + script).status_code == 200
        httpx.get(f"{server.url}/clubs/sales/join/an-invite/")
        player = server.guest()
        game = player.new_game(deal="winnable")
        with player.socket(game) as first, player.socket(game) as second:
            assert first.play(1, "D")["game"] == second.receive()["game"] == player.game(game)
        with server.socket(f"/ws/games/{game['id']}/", {}) as stranger:
            assert stranger.close_code() == 4401
        solvers = psutil.Process(process.pid).children()
    finally:
        process.terminate()
        process.wait(PATIENCE)
    assert process.returncode in (0, -signal.SIGTERM)  # uvicorn raises the signal again as it ends
    assert solvers
    assert not any(each.is_running() for each in solvers)
    assert not re.search("Traceback|WARNING|ERROR", server.log.read_text())
    assert not re.search(r"an-invite|127\.0\.0\.1:\d+ - ", server.log.read_text())
