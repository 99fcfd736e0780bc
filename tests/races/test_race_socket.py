import pytest

from tests.races.live import start, until


@pytest.mark.slow
def test_players_and_watchers_follow_a_race(warm_server):
    path, host, rival = start(warm_server)
    with (
        warm_server.socket(path, host.authorization) as own,
        warm_server.socket(path, {}) as watcher,
    ):
        game = {"id": until(own, lambda race: race["status"] == "running")["game"]}
        with warm_server.socket(path, rival.authorization) as theirs:
            until(own, lambda race: all(player["connected"] for player in race["players"]))
            their_game = {"id": until(theirs, lambda race: race["game"])["game"], "seq": 0}
        race = until(own, lambda race: not race["players"][1]["connected"])
        assert race["players"][1]["status"] == "playing"  # a dropped connection is no forfeit

        rival.play(their_game, "D", "R")
        for socket, sees in ((own, game["id"]), (watcher, None)):
            race = until(socket, lambda race: race["players"][1]["status"] == "lost")
            assert (race["game"], race["players"][1]["game"]) == (sees, None)
        host.play({**game, "seq": 0}, "R")
        assert (
            until(watcher, lambda race: race["status"] == "finished")["players"][0]["game"]
            == game["id"]
        )


@pytest.mark.parametrize(
    ("headers", "code"), [({}, "not_found"), ({"Authorization": "Token wrong"}, "unauthorized")]
)
def test_an_unknown_room_or_a_bad_token_is_told_so(server, headers, code):
    with server.socket("/ws/races/NOSUCH/", headers) as socket:
        assert socket.receive()["code"] == code


@pytest.mark.slow
def test_a_race_survives_kill_9(solver, own_server):
    path, host, rival = start(own_server)
    with own_server.socket(path, host.authorization) as socket:
        before = until(socket, lambda race: race["game"])
        with host.socket({"id": before["game"]}) as table:
            game = table.play(1, "D")["game"]
            own_server.kill()

    own_server.start()
    assert host.game(game) == game
    with own_server.socket(path, rival.authorization) as socket:
        after = until(socket, lambda race: True)
        assert (after["status"], after["ends_at"]) == ("running", before["ends_at"])
        host.play(game, "R")
        rival.post(f"races/{after['code']}/leave/")
        until(socket, lambda race: race["status"] == "finished")
    own_server.verify()
