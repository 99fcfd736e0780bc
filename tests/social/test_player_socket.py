import pytest


def test_a_player_hears_of_their_own_games_alone(server):
    ann, bob = server.guest(), server.guest()
    with (
        server.socket("/ws/me/", ann.authorization) as hers,
        server.socket("/ws/me/", bob.authorization) as his,
    ):
        assert hers.receive() == his.receive() == {"type": "watching", "unread": 0, "latest": None}
        game = ann.new_game()
        assert hers.receive() == {"type": "changed"}
        ann.play(game, "R")
        assert hers.receive() == {"type": "changed"}
        with pytest.raises(TimeoutError):
            his.connection.recv(timeout=0)


def test_the_stream_needs_a_login(server):
    with server.socket("/ws/me/", {}) as socket:
        assert (socket.receive()["code"], socket.close_code()) == ("unauthorized", 4401)
