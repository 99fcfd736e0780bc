"""What the site needs of the machine that it runs on."""

import json
import shutil
import subprocess
import sys

import pytest
from django.db import connection

from tests.backends import SQLITE, wait_until
from tests.decks import EASY
from tests.server import PATIENCE, ROOT, Server

# Runs in a network namespace, where "every interface" is loopback with two addresses added.
VISIT_EVERY_ADDRESS = """
import json, pathlib, re, sys, httpx
from tests.server import HTTP, NO_SOLVER, Server
proxied = {"KLONDIKE_PUBLIC_URL": "https://cards.example.org", "KLONDIKE_PROXIES": "127.0.0.1"}
with Server(pathlib.Path(sys.argv[1]), **NO_SOLVER, **proxied).running("--host", "::") as server:
    urls = re.findall(r"http://\\S+", server.announcement)
    answers = {httpx.URL(url).host: httpx.get(f"{url}healthz", **HTTP).status_code for url in urls}
    answers["proxy"] = server.get("/rules/", headers={"X-Forwarded-Proto": "https"}).status_code
print(json.dumps(answers))
"""
NAMESPACE = ["unshare", "--map-root-user", "--net", "sh", "-ec"]
ADDRESSES = "ip link set lo up; ip addr add 127.0.0.2/8 dev lo; ip addr add fd52::1 dev lo nodad"


@pytest.mark.slow
def test_every_address_printed_for_ipv6_answers_and_an_ipv4_proxy_is_known(tmp_path):
    if not shutil.which("unshare") or subprocess.run([*NAMESPACE, ADDRESSES]).returncode:
        pytest.skip("This needs `ip`, and leave to make a network namespace")
    script = [f'{ADDRESSES}; exec "$@"', "sh", sys.executable, "-c", VISIT_EVERY_ADDRESS, tmp_path]
    result = subprocess.run([*NAMESPACE, *script], cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    expected = ["127.0.0.1", "127.0.0.2", "::1", "fd52::1", "proxy"]
    assert json.loads(result.stdout) == dict.fromkeys(expected, 200)


@pytest.mark.full
def test_the_solver_starts_when_only_the_data_folder_can_be_written(tmp_path):
    """A file where a folder should be stops root too, as permissions would not."""
    code, home = tmp_path / "code", tmp_path / "home"
    shutil.copytree(ROOT / "games", code / "games", ignore=shutil.ignore_patterns("__pycache__"))
    (code / "games/solver/__pycache__").touch()
    home.touch()
    env = {"HOME": str(home), "XDG_CACHE_HOME": str(home), "PYTHONPATH": str(ROOT)}
    server = Server(tmp_path / "data", **env)
    server.env.pop("NUMBA_CACHE_DIR", None)
    server.root = code

    solved = server.run("solve", "--draw", "1", input=EASY)
    assert solved.stdout.startswith("winnable"), solved.stderr
    assert list((server.folder / "solver-cache").rglob("*.nbi"))
    with server.running():
        player = server.guest()
        wait_until(lambda: player.post("games/", json={"deal": "winnable"}).is_success, seconds=300)
    assert server.log.read_text() == ""


@pytest.mark.slow
@pytest.mark.parametrize(
    "start",
    ["from klondike_site.cli import main; main()", "import klondike_site.asgi"],
    ids=["serve", "another server"],
)
def test_an_old_sqlite_stops_start_up_and_names_the_fix(tmp_path, start):
    old = "import sqlite3; sqlite3.sqlite_version_info = (3, 32, 3); "
    command = [sys.executable, "-c", old + start, "serve", "--port", "0"]
    env = Server(tmp_path, **SQLITE).env | {"DJANGO_SETTINGS_MODULE": "klondike_site.settings"}
    result = subprocess.run(
        command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=PATIENCE
    )
    assert result.returncode == 1
    assert "needs SQLite 3.33 or later, and this Python has 3.32.3" in result.stderr
    assert "DATABASE_URL" in result.stderr


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It is a setting of SQLite's")
def test_sqlite_asks_macos_to_flush_the_drive(db):
    connection.ensure_connection()
    assert connection.connection.execute("PRAGMA fullfsync").fetchone() == (1,)
