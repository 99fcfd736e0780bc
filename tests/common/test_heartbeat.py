import json

import pytest

pytestmark = pytest.mark.sqlite_is_enough


@pytest.mark.parametrize("kind", ["game", "race", "board", "player"])
def test_every_socket_answers_a_ping(server, kind):
    player = server.guest()
    path = {
        "game": lambda: f"/ws/games/{player.new_game()['id']}/",
        "race": lambda: f"/ws/races/{player.post('races/', json={}).json()['code']}/",
        "board": lambda: "/ws/leaderboards/daily/2026-01-01/1/",
        "player": lambda: "/ws/me/",
    }[kind]()
    with server.socket(path, player.authorization) as socket:
        socket.receive()
        socket.connection.send(json.dumps({"type": "ping"}))
        while (frame := socket.receive())["type"] == "race":
            pass  # the news that its player has connected
        assert frame == {"type": "pong"}


def test_a_pause_is_answered_in_turn_and_reaches_the_games_other_sockets(server):
    player = server.guest()
    game = player.new_game()
    player.play(game, "D")
    with player.socket(game) as socket, player.socket(game) as other:
        for kind, is_stopped in (("pause", True), ("resume", False)):
            socket.connection.send(json.dumps({"type": kind}))
            for frame in (socket.receive(), other.receive()):
                assert (frame["type"], frame["game"]["clock_at"] is None) == ("state", is_stopped)
