"""Every process moves events on, and each step must happen once."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.backends import wait_until
from tests.events.test_event_sockets import schedule, until

pytestmark = pytest.mark.slow


def test_two_processes_run_one_tournament_and_finish_it_with_nobody_connected(pair):
    boss = pair[0].guest()
    code, _ = schedule(boss, after=4, rounds=3, seconds=3, break_seconds=0, weekly=True)
    players = [pair[index % 2].guest() for index in range(8)]
    for player in players:
        player.post(f"events/{code}/join/").raise_for_status()

    def play(player, server):
        with server.socket(f"/ws/events/{code}/rounds/1/", player.authorization) as socket:
            game = until(socket, lambda frame: frame["type"] == "state")["game"]
            socket.play(1, "R")
        return game["id"], game["commitment"]

    with pair[1].socket(f"/ws/events/{code}/", {}) as watcher, ThreadPoolExecutor(16) as threads:
        # Each has a device on either process.
        dealt = set(threads.map(play, players * 2, [pair[0]] * 8 + [pair[1]] * 8))
        frame = until(watcher, lambda frame: frame["event"]["rounds_ended"])
    assert (len(dealt), len({commitment for _, commitment in dealt})) == (8, 1)
    assert [row["points"] for row in frame["standings"]] == [56.25] * 8

    def news():  # which, unlike reading the event, moves nothing on
        return [each["kind"] for each in players[0].get("notifications/").json()["results"]]

    wait_until(lambda: "event_result" in news())
    assert news().count("event_result") == 1
    events = boss.get("events/").json()["results"]
    assert [(each["status"], each["rounds_ended"]) for each in events] == [
        ("scheduled", 0),
        ("finished", 3),
    ]
