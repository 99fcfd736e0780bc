import contextlib

import pytest
from websockets.exceptions import ConnectionClosed


@pytest.mark.slow
def test_kill_9_loses_no_acknowledged_move_and_resending_doubles_none(cold_server):
    player, moves = cold_server.guest(), 300
    games = [player.new_game() for _ in range(4)]
    with contextlib.ExitStack() as stack:
        sockets = [stack.enter_context(player.socket(game)) for game in games]
        for seq in range(1, moves + 1):
            for socket in sockets:
                socket.send(seq, "D")
        acknowledged = [max(socket.receive()["seq"] for _ in range(20)) for socket in sockets]
        cold_server.kill()
        for index, socket in enumerate(sockets):
            with contextlib.suppress(ConnectionClosed):
                while True:
                    acknowledged[index] = socket.receive()["seq"]

    cold_server.start()
    for game, last in zip(games, acknowledged, strict=True):
        with player.socket(game) as socket:
            assert socket.first["game"]["seq"] >= last
            answers = [socket.play(seq, "D") for seq in range(1, moves + 1)]
            assert {answer["type"] for answer in answers} == {"ack"}
            assert answers[-1]["game"]["moves"] == moves
    cold_server.verify()
