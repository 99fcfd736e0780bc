"""SQLite's statistics, and the queries that must be quick without them."""

from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from django.db import connection, connections
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from benchmarks.bursts.stage import full_boards
from klondike_site.sqlite import statistics

pytestmark = [
    pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL analyses by itself"),
    pytest.mark.usefixtures("transactional_db"),
]


def run(sql):
    with connection.cursor() as cursor:
        return cursor.execute(sql).fetchall()


def plan(sql):
    """The comment defeats the statement cache, in which an EXPLAIN is never planned again."""
    return " / ".join(step for *_, step in run(f"EXPLAIN QUERY PLAN {sql} -- {uuid4()}"))


@pytest.fixture
def lopsided():
    """A table on which only statistics can tell that `rare` is the better index."""
    run("CREATE TABLE lopsided (rare, same, also_same)")
    run("CREATE INDEX rare ON lopsided (rare)")
    run("CREATE INDEX same ON lopsided (same, also_same)")
    yield
    run("DROP TABLE lopsided")


def test_an_open_connection_gets_statistics_once_a_table_has_grown(lopsided):
    def best_index():
        run("SELECT 1 FROM lopsided LIMIT 1")  # EXPLAIN alone does not look for a new schema
        return plan("SELECT * FROM lopsided WHERE rare = 1 AND same = 0 AND also_same = 0")

    Player.objects.create_user("ann")
    analyser = statistics.Analyser()
    with ThreadPoolExecutor(1) as other:
        analyser()
        assert "INDEX same" in other.submit(best_index).result()
        run("""
            WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 50000)
            INSERT INTO lopsided SELECT i, 0, 0 FROM n
        """)
        run("ANALYZE games_sparedeal")  # makes the statistics' table, itself a change of schema
        assert "INDEX same" in other.submit(best_index).result()
        analyser()
        assert "INDEX rare" in other.submit(best_index).result()
        other.submit(connections.close_all).result()
    assert run("SELECT DISTINCT tbl FROM sqlite_stat1") == [("lopsided",)]  # and no small table
    with CaptureQueriesContext(connection) as queries:
        analyser()
    assert len(queries) == 1


def test_a_club_and_a_players_friends_are_ranked_without_walking_a_board(account, clock):
    ann = account("ann")
    slug = ann.post("clubs/", {"name": "Three"}).json()["slug"]
    with CaptureQueriesContext(connection) as queries:
        for path in (
            f"/clubs/{slug}/",
            f"/leaderboards/ratings/?club={slug}",
            f"/api/v1/leaderboards/daily/today/?club={slug}",
            "/leaderboards/scores/?following=true",
        ):
            assert ann.client.get(path).status_code == 200
    plans = [plan(each["sql"]) for each in queries if '"games_standing"' in each["sql"]]
    assert len(plans) > 4
    assert [each for each in plans if "(board=?" in each or "SCAN" in each] == []


def test_the_boards_get_no_statistics_since_their_sizes_differ_so(monkeypatch):
    full_boards(500)
    monkeypatch.setattr(statistics, "SAMPLE", 100)
    statistics.analyse()
    analysed = {table for (table,) in run("SELECT tbl FROM sqlite_stat1")}
    run("DELETE FROM sqlite_stat1")
    assert "games_game" in analysed
    assert "games_standing" not in analysed
