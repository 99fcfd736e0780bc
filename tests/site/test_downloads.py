"""Streams that end early."""

import asyncio
import itertools
import json
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from asgiref.testing import ApplicationCommunicator

from klondike_site.serving.handler import Handler
from tests.decks import EASY
from tests.server import HTTP, PATIENCE

LOSE_A_TABLE = """
from django.db import connection
connection.cursor().execute("ALTER TABLE games_packedlog RENAME TO lost")
"""
# Far more than the buffers between the server and its client hold.
LONG_GAMES = f"""
from games.play.rules.packing import pack
log = pack([(seq, "D", seq) for seq in range(1, 10_001)], 10_000)
for _ in range(100):
    game = Game.objects.create(
        player=Player.objects.get(username="ann"), deck={EASY!r}, source="typed", draw=1,
        scoring="standard", rules_version=1, score=0, status="lost", seq=10_000,
    )
    PackedLog.objects.create(game=game, entries=log)
"""


@pytest.mark.slow
def test_a_download_that_fails_midway_does_not_look_whole(cold_server):
    cold_server.account("ann")
    cold_server.shell(LONG_GAMES)
    with httpx.stream("GET", f"{cold_server.url}/api/v1/players/ann/games/", **HTTP) as response:
        lines = response.iter_lines()
        assert len(json.loads(next(lines))["moves"]) == 10_000
        cold_server.shell(LOSE_A_TABLE)
        with pytest.raises((httpx.ReadError, httpx.RemoteProtocolError)):
            list(lines)
    assert "already been started" not in cold_server.log.read_text()


def test_a_download_stops_when_its_client_leaves(account, monkeypatch):
    account("ann")
    monkeypatch.setattr("games.overview.api.as_ndjson", lambda *_: itertools.repeat(b"{}\n"))
    path, headers = "/api/v1/players/ann/games/", [(b"host", b"localhost")]

    async def leave_early():
        scope = {"type": "http", "method": "GET", "path": path, "headers": headers}
        client = ApplicationCommunicator(Handler(), scope)
        await client.send_input({"type": "http.request"})
        _, first = [await client.receive_output(PATIENCE) for _ in range(2)]
        await client.send_input({"type": "http.disconnect"})
        await asyncio.wait_for(asyncio.shield(client.future), PATIENCE)
        return first["body"]

    with ThreadPoolExecutor(1) as thread:  # Playwright may be running a loop on this one
        assert thread.submit(asyncio.run, leave_early()).result() == b"{}\n"


def test_a_head_request_gets_no_body(server):
    player = server.account("head-only")
    player.play(player.new_game(), "R")
    with httpx.Client(base_url=f"{server.url}/api/v1/players/head-only/", **HTTP) as client:
        assert client.head("games/").status_code == 200
        assert client.get("games/").json()["status"] == "lost"  # on the same connection
