"""What release 0.1.0 stored of addresses, rulings and games."""

import sqlite3
from contextlib import closing

import pytest

from tests.server import DATABASE, ROOT, Server

# Release 0.1.0 left this behind when a player typed a new address.
HALF_CHANGED = """
    UPDATE accounts_player SET email = '' WHERE username = 'ann';
    INSERT INTO account_emailaddress (email, verified, "primary", user_id)
    SELECT 'new@example.org', 0, 0, id FROM accounts_player WHERE username = 'ann';
"""


@pytest.mark.slow
def test_a_sole_address_stays_in_force_and_new_fields_are_filled_in(tmp_path):
    with closing(sqlite3.connect(tmp_path / DATABASE)) as stored:
        stored.executescript((ROOT / "tests/releases/0.1.0/site.sql").read_text() + HALF_CHANGED)
        assert Server(tmp_path, DATABASE_URL="", REDIS_URL="").run("migrate").returncode == 0
        emails = stored.execute("SELECT email FROM accounts_player WHERE username = 'ann'")
        assert emails.fetchall() == [("new@example.org",)]
        names = stored.execute(
            "SELECT player_name, game_public_id, operator_name FROM games_ruling"
        )
        assert all(names.fetchone())
        undated = "SELECT count(*) FROM games_game WHERE seq > 0 AND played_at IS NOT clock_at"
        assert stored.execute(undated).fetchone() == (0,)
