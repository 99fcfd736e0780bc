"""Games that 0.2.0 stored earn their trophies, with no step at the upgrade."""

import pytest

from tests.releases.test_releases import RELEASES, backup_of
from tests.server import Server

# Copies one of ann's wins 10,000 times for bob, an hour apart from 2025. Every fourth is a loss.
HISTORY = """
    CREATE TEMPORARY TABLE copies AS
        WITH RECURSIVE hours (hour) AS (SELECT 0 UNION SELECT hour + 1 FROM hours WHERE hour < 9999)
        SELECT games_game.* FROM hours, games_game WHERE id = 4;
    UPDATE copies SET id = 100 + rowid, public_id = 'old' || rowid, player_id = 2, ranked = 0,
        status = CASE WHEN rowid % 4 THEN 'won' ELSE 'lost' END, deck = rowid,
        ended_at = datetime('2025-01-01', (rowid - 1) || ' hours');
    INSERT INTO games_game SELECT * FROM copies;
"""


@pytest.mark.slow
def test_a_player_with_10_000_games_has_their_trophies(tmp_path):
    [release] = (each for each in RELEASES if each.name == "0.2.0")
    (tmp_path / "site.sql").write_text((release / "site.sql").read_text() + HISTORY)
    server = Server(tmp_path / "data")
    restored = server.run("restore", backup_of(tmp_path, tmp_path))  # which migrates it
    assert restored.returncode == 0, restored.stderr
    with server.running():
        ann, bob = (server.get(f"/api/v1/players/{name}/").json() for name in ("ann", "bob"))

    assert {"first_daily", "race_win", "clean_win"} <= {each["key"] for each in ann["trophies"]}
    at_once = ("first_win", "draw_three", "random_win", "quick_win", "lightning_win", "few_moves")
    assert {each["key"]: each["earned_at"][:13] for each in bob["trophies"]} == {
        **dict.fromkeys(at_once, "2025-01-01T00"),
        "run_3": "2025-01-01T02",
        "wins_10": "2025-01-01T12",
        "cards_1000": "2025-01-01T19",  # the 20th game
        "wins_100": "2025-01-06T12",  # the 133rd
        "cards_25000": "2025-01-21T00",  # the 481st
        "wins_1001": "2025-02-25T13",  # the 1,334th
        "anniversary": "2026-01-01T00",
    }
