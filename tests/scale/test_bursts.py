"""A small version of each burst in benchmarks/bursts. Only its outcome counts here."""

import asyncio
import json
import math
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.bursts.crowd import Crowd
from benchmarks.bursts.scenes import SCENES
from tests.marks import full
from tests.server import Server

pytestmark = pytest.mark.slow

STORED = """
import json
from django.db.models import Count
games = Game.objects.filter(player__date_joined__gt=Player.objects.order_by("pk")[2].date_joined)
print(json.dumps({
    "games": games.count(),
    "ranked dailies": games.filter(kind="daily", ranked=True).values("player").distinct().count(),
    "accounts": Player.objects.filter(is_guest=False).count(),
    "races": Race.objects.annotate(n=Count("seats")).filter(n=2, is_dealt=True).count(),
    "decks": Race.objects.values("deck").distinct().count(),
    "ratings": Standing.objects.filter(board="ratings").count(),
    "best scores": Standing.objects.filter(board__endswith=":all").count(),
}))
"""


def burst(server, name, share, haste=None):
    async def run():
        async with Crowd(server, others=3, haste=haste or 1 / share) as crowd:
            await SCENES[name](crowd, share)
        return crowd

    with ThreadPoolExecutor(1) as thread:  # Playwright may be running a loop on this one
        crowd = thread.submit(asyncio.run, run()).result()
    assert crowd.errors == []
    assert name == "restart" or crowd.seconds["others' acks"]
    assert server.log.read_text() == ""
    return crowd


@pytest.mark.parametrize(
    ("name", "share", "served", "stored"),
    [
        ("daily", 0.03, 30, {"games": 30, "ranked dailies": 30}),
        full("home", 0.06, 30, {"games": 30}),
        full("restart", 0.02, 40, {"games": 40}),
        ("quick_match", 0.06, 18, {"games": 18, "races": 9, "decks": 9}),
        full("sign_ups", 0.1, 10, {"accounts": 10}),
        full("races_time_out", 0.1, 20, {"ratings": 20}),
        full("races_resigned", 0.1, 20, {"ratings": 20}),
        full("long_sign_up", 0.05, 1, {"games": 250, "best scores": 2}),
        full("long_deletion", 0.05, 1, {"games": 0, "accounts": 0, "best scores": 0}),
        full("long_replays", 0.1, 10, {"games": 1}),
    ],
)
def test_everyone_in_a_burst_is_served(own_server, name, share, served, stored):
    assert len(burst(own_server, name, share).seconds["wait"]) == served
    assert json.loads(own_server.shell(STORED)).items() >= stored.items()


@pytest.mark.full
def test_an_office_behind_one_address_is_not_refused(own_server):
    crowd = burst(own_server, "office", 1)  # a test's server has the default limits
    assert (len(crowd.seconds["wait"]), crowd.counts["refusals"]) == (200, 0)


def test_a_site_with_no_room_refuses_clearly_keeps_its_players_and_recovers(tmp_path):
    with Server(tmp_path, TEST_LONGEST_WAIT="0.02").running() as server:
        crowd = burst(server, "home", 0.04, haste=math.inf)  # or a fast machine keeps up
        assert (len(crowd.seconds["wait"]), crowd.counts["refusals"] > 0) == (20, True)
        assert json.loads(server.shell(STORED))["games"] == 20  # a retry dealt nobody a second
        server.verify()
