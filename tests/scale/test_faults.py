"""Each fault strikes a crowd at play, whose logs must then hold just what was acknowledged."""

import sqlite3
from contextlib import closing

import httpx
import psutil
import pytest

from tests.backends import SQLITE, wait_until
from tests.races.live import start, until
from tests.scale.crowd import Crowd, Regular
from tests.server import PATIENCE, Server

pytestmark = pytest.mark.slow


@pytest.fixture
def on_sqlite(tmp_path):
    with Server(tmp_path, **SQLITE).running() as server:
        yield server


def health(server):
    return httpx.get(f"{server.url}/healthz", timeout=PATIENCE).status_code


def test_a_match_is_still_held_for_its_players_after_a_restart(on_sqlite):
    on_sqlite.stop()
    code = on_sqlite.shell("""
from django.utils import timezone
from accounts.services import create_guest
from games.engine import Rules
from games.races.services import clock, seats
now = timezone.now()
race = clock.new_race(Rules(), kind="quick", starts_at=now, due_at=now, call_off_at=now)
seats.take_seat(race, create_guest(), is_away=True)
print(race.code)
""").strip()
    race = on_sqlite.launch().guest().get(f"races/{code}/").json()
    assert (race["called_off"], bool(race["call_off_at"])) == (False, True)


def test_kill_9_of_one_of_two_processes_in_mid_race(pair):
    doomed, survivor = pair
    path, host, rival = start(survivor)
    with survivor.socket(path, {}) as watcher:
        code = until(watcher, lambda race: race["status"] == "running")["code"]
        racers = [
            Regular(client, {"id": client.get(f"races/{code}/").json()["game"]}, order)
            for client, order in ((host, pair), (rival, pair[::-1]))
        ]
        crowd = Crowd([*racers, *Crowd.on(*pair)])
        try:
            with crowd.playing():
                doomed.kill()
        finally:
            doomed.start()
        crowd.check()
        for racer in racers:
            racer.client.play({**racer.game, "seq": racer.acknowledged}, "R")
        until(watcher, lambda race: race["status"] == "finished")


def test_a_restart_of_redis(backends, pair):
    (_, redis), (first, second) = backends, pair
    player = first.guest()
    game = player.new_game()
    with Crowd.on(*pair).playing() as crowd, player.on(second).socket(game) as other_tab:
        redis.stop()
        try:
            crowd.wait_for_progress()
            first.guest().new_game()  # rates are counted without it
            player.play(game, "D")
        finally:
            redis.start()
        while other_tab.receive()["game"]["seq"] < 1:  # the notice that was lost is made good
            pass
        player.play({**game, "seq": 1}, "D")
        while other_tab.receive()["game"]["seq"] < 2:
            pass
    crowd.check()
    assert not any(regular.refusals for regular in crowd)


def test_a_restart_of_postgresql(backends, pair):
    postgres, _ = backends
    with Crowd.on(*pair).playing() as crowd:
        postgres.stop("immediate")
        try:
            crowd.wait_for_refusals()
            refused = crowd[0].client.post("games/")
            assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
            assert health(pair[1]) == 503
        finally:
            postgres.start()
    wait_until(lambda: all(health(server) == 200 for server in pair))
    crowd.check()


def test_a_locked_sqlite_file(on_sqlite):
    with (
        Crowd.on(on_sqlite).playing() as crowd,
        closing(sqlite3.connect(on_sqlite.folder / "klondike.sqlite3", PATIENCE)) as intruder,
    ):
        intruder.execute("BEGIN IMMEDIATE")
        crowd.wait_for_refusals()
    crowd.check()


@pytest.mark.skipif(not psutil.LINUX, reason="Only Linux can limit a process that is running")
def test_an_unwritable_sqlite_file(on_sqlite):
    process = psutil.Process(on_sqlite.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    with Crowd.on(on_sqlite).playing() as crowd:
        process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))  # unlike chmod, this binds root too
        crowd.wait_for_refusals()
        refused = crowd[0].client.post("games/")
        assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
        process.rlimit(psutil.RLIMIT_FSIZE, usual)
    crowd.check()
    crowd[0].client.new_game()


def test_sigterm_closes_sockets_with_a_reason_and_loses_nothing(on_sqlite):
    player = on_sqlite.guest()
    with Crowd.on(on_sqlite).playing() as crowd, player.socket(player.new_game()) as socket:
        on_sqlite.stop()
        assert socket.close_code() == 4503
        on_sqlite.start()
    crowd.check()
    assert on_sqlite.log.read_text() == ""
