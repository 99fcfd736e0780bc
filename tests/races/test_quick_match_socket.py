import time

import pytest

from tests.backends import wait_until

pytestmark = pytest.mark.slow

PATH = "/ws/quick-match/"


def ticket(queued, race=None):
    return {"type": "ticket", "queued": queued, "race": race}


def next_ticket(socket):
    while (frame := socket.receive())["type"] == "roll_call":
        socket.connection.send('{"type": "here"}')
    return frame


def test_it_needs_a_login(server):
    with server.socket(PATH, {}) as socket:
        assert socket.close_code() == 4401


def test_each_change_is_pushed_and_being_told_is_not_arriving(warm_server):
    ann, bob = warm_server.guest(), warm_server.guest()
    with warm_server.socket(PATH, ann.authorization) as socket:
        assert socket.receive() == ticket(False)
        for ask, is_queued in ((ann.post, True), (ann.delete, False), (ann.post, True)):
            ask("quick-match/")
            assert next_ticket(socket) == ticket(is_queued)
        bob.post("quick-match/")
        frame = next_ticket(socket)
    code = bob.get("quick-match/").json()["race"]
    assert frame == ticket(False, code)
    assert [racer["away"] for racer in bob.get(f"races/{code}/").json()["players"]] == [True, False]


def test_a_client_that_answers_stays_queued_and_a_silent_one_does_not(warm_server):
    silent, alive, late = (warm_server.guest() for _ in range(3))
    late_too = warm_server.guest()
    silent.post("quick-match/", json={"draw": 1})
    alive.post("quick-match/", json={"draw": 3})
    with (
        warm_server.socket(PATH, silent.authorization) as unanswered,
        warm_server.socket(PATH, alive.authorization) as socket,
    ):
        assert unanswered.receive() == socket.receive() == ticket(True)
        until = time.monotonic() + 11.5
        while time.monotonic() < until:
            assert socket.receive() == {"type": "roll_call"}
            socket.connection.send('{"type": "here"}')
        assert late.post("quick-match/", json={"draw": 1}).json()["queued"]
        late_too.post("quick-match/", json={"draw": 3})
        code = wait_until(lambda: late_too.get("quick-match/").json()["race"])
        assert next_ticket(socket) == ticket(False, code)
    for player in (late, silent):
        assert player.delete("quick-match/").json() == {"queued": False, "race": None}
