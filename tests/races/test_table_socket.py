import pytest

from tests.races.live import start, until

pytestmark = pytest.mark.slow


def table_when(socket, condition):
    while not condition(frame := socket.receive()):
        assert frame["type"] == "table"
    return frame


def test_a_watcher_follows_every_seat_at_a_shared_table(warm_server):
    path, host, rival = start(warm_server, format="double")
    with (
        warm_server.socket(path, host.authorization) as own,
        warm_server.socket(f"{path}table/", {}) as watcher,
    ):
        game = {"id": until(own, lambda race: race["game"])["game"], "seq": 0}
        host.play(game, "D", "D")
        frame = table_when(watcher, lambda frame: frame["seats"][0]["seq"] == 2)
        assert frame["seats"][0]["board"] == host.game(game)["board"]
        assert frame == {"type": "table", **rival.get(f"{path[4:]}table/").json()}


def test_a_watcher_who_takes_a_seat_in_a_race_loses_the_open_tables(server):
    host, watcher = server.guest(), server.guest()
    code = host.post("races/", json={"open_tables": True}).json()["code"]
    with server.socket(f"/ws/races/{code}/table/", watcher.authorization) as socket:
        assert socket.receive()["type"] == "table"
        watcher.post(f"races/{code}/join/").raise_for_status()
        assert table_when(socket, lambda frame: frame["type"] == "error")["code"] == "forbidden"
