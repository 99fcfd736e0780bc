"""Two processes are one site, whichever of them a client reaches."""

from contextlib import closing

import httpx
import psutil
import pytest

from tests.backends import wait_until
from tests.decks import OPENING
from tests.races.live import until
from tests.scale.crowd import Crowd
from tests.server import PATIENCE, Server, Visitor

pytestmark = pytest.mark.slow


def answer(socket):
    while (frame := socket.receive())["type"] == "state":
        pass
    return frame


def test_a_game_is_shared(pair):
    here = pair[0].guest()
    there, game = here.on(pair[1]), here.new_game(deck=OPENING)
    with here.socket(game) as first, there.socket(game) as second:
        for seq, (mover, other) in enumerate([(first, second), (second, first)] * 3, 1):
            played = mover.play(seq, "D")["game"]
            assert other.receive()["game"] == played


def test_conflicting_moves_through_two_processes_leave_one_log(pair):
    here = pair[0].guest()
    game, winners = here.new_game(), []
    here.play(game, *["D"] * 60)  # so that an undo is always legal
    with here.socket(game) as drawing, here.on(pair[1]).socket(game) as undoing:
        for seq in range(61, 111):
            sends = [(drawing, "D"), (undoing, "U")][:: 1 if seq % 2 else -1]
            for socket, move in sends:
                socket.send(seq, move)
                if seq <= 62:  # so each process wins once, even if one is always the quicker
                    wait_until(lambda seq=seq: here.game(game)["seq"] == seq)
            outcomes = {answer(socket).get("code", "ack"): move for socket, move in sends}
            assert set(outcomes) == {"ack", "out_of_sync"}
            winners.append(outcomes["ack"])
    log = here.get(f"games/{game['id']}/replay/").json()["moves"]
    assert [entry["move"] for entry in log[60:]] == winners
    assert set(winners) == {"D", "U"}


def test_a_friend_on_one_process_is_shown_as_here_by_the_other(pair):
    with closing(Visitor(pair[0])) as dora, closing(Visitor(pair[1])) as emil:
        dora.sign_up("dora")
        emil.sign_up("emil")
        for visitor, name in ((dora, "emil"), (emil, "dora")):
            csrf = {"X-CSRFToken": visitor.cookies["klondike_csrf"]}
            visitor.put(f"/api/v1/following/{name}/", headers=csrf).raise_for_status()
        assert "dora" not in emil.get("/together/now/").text
        with pair[0].socket("/ws/me/", dora.handshake):
            wait_until(lambda: 'data-invite="dora"' in emil.get("/together/now/").text)


def test_strangers_are_matched_and_race_across_processes(pair):
    ann, bob = (server.guest() for server in pair)
    ann.post("quick-match/", json={"draw": 3})
    bob.post("quick-match/", json={"draw": 3})
    code = wait_until(lambda: ann.get("quick-match/").json()["race"])
    assert bob.get("quick-match/").json()["race"] == code
    with pair[0].socket(f"/ws/races/{code}/", ann.authorization) as socket:
        until(socket, lambda race: race["status"] == "running")
        bob.post(f"races/{code}/leave/").raise_for_status()
        until(socket, lambda race: "lost" in [player["status"] for player in race["players"]])
        ann.on(pair[1]).post(f"races/{code}/leave/").raise_for_status()
        until(socket, lambda race: race["status"] == "finished")


def test_a_live_board_hears_of_a_result_from_another_process(pair):
    ann = pair[0].account("ann")
    game = ann.post("daily/today/games/", json={"draw": 1}).json()
    day = game["clock_at"][:10]
    with pair[1].socket(f"/ws/leaderboards/daily/{day}/1/", {}) as board:
        assert board.receive()["type"] == "watching"
        ann.play(game, "R")
        assert board.receive()["type"] == "changed"
    assert ann.on(pair[1]).get(f"leaderboards/daily/{day}/").json()["me"]["rank"] == 1


def test_a_revoked_token_closes_its_socket_in_another_process(pair):
    bob = pair[0].account("bob")
    with bob.socket(bob.new_game()) as socket:
        pair[1].shell("AuthToken.objects.filter(user__username='bob').delete()")
        assert socket.close_code() == 4401


def test_a_rate_is_counted_across_processes(pair):
    here = pair[0].guest()
    clients = [here, here.on(pair[1])]

    def is_held_to_60():
        """False if a window of the rate happened to end meanwhile."""
        statuses = [clients[index % 2].post("races/").status_code for index in range(62)]
        return 429 in statuses

    assert is_held_to_60() or is_held_to_60()


def test_workers_share_a_port_are_replaced_and_sum_their_metrics(site, tmp_path):
    server = Server(tmp_path, KLONDIKE_METRICS_TOKEN="open sesame", **site())
    with server.running("--workers", "2"):
        supervisor = psutil.Process(server.process.pid)
        with Crowd.on(server).playing() as crowd:
            first, second = supervisor.children()
            first.kill()
            wait_until(lambda: len(set(supervisor.children()) - {first}) == 2)
        crowd.check()
        headers = {"Authorization": "Bearer open sesame"}
        metrics = httpx.get(f"{server.url}/metrics", headers=headers, timeout=PATIENCE).text
        assert f'klondike_games_total{{kind="solo"}} {len(crowd)}.0' in metrics
    assert not second.is_running()
