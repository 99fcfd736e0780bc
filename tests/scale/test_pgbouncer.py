"""A site with default settings, behind a real PgBouncer in transaction mode."""

import json
import subprocess
from contextlib import ExitStack

import psycopg
import pytest

from tests.backends import PgBouncer, need, new_site, program
from tests.scale.crowd import Crowd
from tests.server import NO_SOLVER, PATIENCE, Server, migrated_site

pytestmark = pytest.mark.full

WINS = """
from tests.decks import EASY_WIN
from tests.factories import play, ranked_game
play(ranked_game(Player.objects.get(username="ann")), EASY_WIN)
"""
REBUILDS = """
from games.rankings.services.standings import rebuild
for _ in range(10):
    Standing.objects.all().delete()
    rebuild(Player.objects.get(username="ann"))
    assert Standing.objects.exists() and not PendingRebuild.objects.exists()
"""


@pytest.fixture(scope="module")
def pooled_site(backends):
    """Makes the variables for a new site, whose pool holds several server connections."""
    need(program("pgbouncer"), "These tests need PgBouncer. On Debian: apt-get install pgbouncer")
    postgres, redis = backends

    def make(create=migrated_site):
        env = create(postgres.url, redis.url)
        with psycopg.connect(env["DATABASE_URL"]) as direct:
            # Django then sets its own zone, once for each of its connections.
            direct.execute(f"ALTER DATABASE {direct.info.dbname} SET timezone = 'Asia/Tokyo'")
        env["DATABASE_URL"] = env["DATABASE_URL"].replace(postgres.url, pooler.url)
        with ExitStack() as opened:
            for _ in range(5):
                opened.enter_context(psycopg.connect(env["DATABASE_URL"])).execute("SELECT 1")
        return env | NO_SOLVER

    with PgBouncer(postgres).running() as pooler:
        yield make


def advisory_locks(env):
    with psycopg.connect(env["DATABASE_URL"]) as connection:
        return connection.execute(
            "SELECT objid FROM pg_locks JOIN pg_database ON oid = database"
            " WHERE locktype = 'advisory' AND datname = current_database()"
        ).fetchall()


def succeed(server, *command):
    result = server.run(*command, timeout=2 * PATIENCE)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_machines_that_start_together_take_turns_and_leave_no_lock(pooled_site, tmp_path):
    env = pooled_site(new_site)
    migrate = "from klondike_site import data_folder; data_folder.migrate(settings.DATA_DIR)"
    migrate = ("shell", "-v0", "-c", f"from django.conf import settings; {migrate}")
    machines = [Server(tmp_path / name, **env) for name in ("first", "second")]
    starts = [subprocess.Popen(m.command(*migrate), env=m.env, cwd=m.root) for m in machines]
    try:
        assert [start.wait(2 * PATIENCE) for start in starts] == [0, 0]
    finally:
        for start in starts:
            start.kill()
    assert advisory_locks(env) == []

    with psycopg.connect(env["DATABASE_URL"]) as connection:
        connection.execute("SELECT pg_advisory_lock(52)")  # as release 0.2.0 left it
    succeed(machines[0], *migrate)


def test_a_site_plays_rebuilds_exports_and_is_restored(pooled_site, tmp_path):
    with Server(tmp_path / "first", **pooled_site()).running() as first:
        ann = first.account("ann")
        with Crowd.on(first, size=4).playing():
            first.shell(WINS + REBUILDS)
        board = ann.get("leaderboards/scores/?period=all").json()
        assert [row["player"] for row in board["results"]] == ["ann"]
        won = ann.get("players/ann/games/").json()
        assert (won["status"], won["ended_at"][-1]) == ("won", "Z")
        assert json.loads(succeed(first, "export")) == won
        first.verify()
        succeed(first, "backup", tmp_path / "site.zip")
    assert first.log.read_text() == ""

    second = Server(tmp_path / "second", **pooled_site())
    succeed(second, "restore", tmp_path / "site.zip")
    with second.running():
        assert ann.on(second).get("leaderboards/scores/?period=all").json() == board
        assert ann.on(second).get("players/ann/games/").json() == won
