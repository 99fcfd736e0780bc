import contextlib
import itertools
import json
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from games.common.socket_limits import MESSAGES_AT_ONCE, SOCKETS_A_PLAYER
from tests.backends import SQLITE
from tests.server import DATABASE, NO_SOLVER, PATIENCE, Server, largest_static_file

MEGABYTE = 1024 * 1024


@contextlib.contextmanager
def raw(server, head):
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as connection:
        connection.sendall(f"{head}\r\nHost: 127.0.0.1\r\n\r\n".encode())
        yield connection


@contextlib.contextmanager
def raw_game_socket(player):
    handshake = [
        f"GET /ws/games/{player.new_game()['id']}/ HTTP/1.1",
        f"Authorization: Token {player.token}",
        "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13",
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
    ]
    with raw(player.server, "\r\n".join(handshake)) as connection:
        assert connection.recv(12) == b"HTTP/1.1 101"
        yield connection


def test_a_large_body_is_refused_before_any_of_it_is_sent(server):
    with raw(server, f"POST /api/v1/games/ HTTP/1.1\r\nContent-Length: {MEGABYTE + 1}") as caller:
        head, _, body = caller.recv(1000).partition(b"\r\n\r\n")
    assert (head.split()[1], json.loads(body)["code"]) == (b"413", "too_large")


def test_a_chunked_body_is_refused_once_it_passes_the_limit(server):
    with raw(server, "POST /api/v1/games/ HTTP/1.1\r\nTransfer-Encoding: chunked") as caller:
        caller.sendall((b"10000\r\n" + b" " * 0x10000 + b"\r\n") * 17)  # and no last chunk
        assert caller.recv(1000).split()[1] == b"413"


def test_a_body_at_the_limit_is_read_chunked_or_not(server):
    body, player = b'{"draw": 3}'.ljust(MEGABYTE), server.guest()
    for content in (body, iter([body[:5], body[5:]])):
        assert player.post("games/", content=content).json()["rules"]["draw"] == 3


def test_a_huge_frame_is_not_buffered(server):
    player = server.guest()
    with player.socket(player.new_game()) as table:
        with contextlib.suppress(ConnectionClosed):
            table.connection.send(" " * MEGABYTE)
        assert table.close_code() in (1006, 1009)


def test_a_flood_is_told_to_slow_down_and_can_come_back(server):
    player = server.guest()
    game = player.new_game()
    with player.socket(game) as table:
        for _ in range(20 * MESSAGES_AT_ONCE):
            table.connection.send("{}")
            if table.receive()["code"] == "throttled":
                break
        assert table.close_code() == 4429
    with player.socket(game) as table:
        assert table.play(1, "D")["type"] == "ack"


@pytest.mark.slow
def test_a_client_that_never_reads_is_dropped(tmp_path):
    earns_an_error, ping = b"\x81\x82\0\0\0\0{}", b"\x89\xfd\0\0\0\0" + b" " * 125
    with Server(tmp_path, KLONDIKE_RATE_LIMITS="off").running() as server:
        player = server.guest()
        for frame in (earns_an_error, ping):
            with raw_game_socket(player) as caller:
                caller.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
                with pytest.raises(ConnectionError):
                    list(map(caller.sendall, itertools.repeat(frame * 1000, 1000)))
        player.play(player.new_game(), "D")


@pytest.mark.slow
def test_a_socket_that_is_far_ahead_is_not_read(tmp_path):
    """The database is locked, so the first move waits and the rest can only queue."""
    move = b'{"type": "move", "seq": 1, "move": "D"}'.ljust(4000)
    frame = b"\x81\xfe" + len(move).to_bytes(2) + b"\0\0\0\0" + move
    with (
        Server(tmp_path, **SQLITE, **NO_SOLVER).running() as server,
        raw_game_socket(server.guest()) as caller,
        contextlib.closing(sqlite3.connect(tmp_path / DATABASE, PATIENCE)) as intruder,
    ):
        intruder.execute("BEGIN IMMEDIATE")
        caller.settimeout(2)
        with pytest.raises(TimeoutError):  # 80 MB is far more than the kernel buffers
            list(map(caller.sendall, itertools.repeat(frame, 20_000)))


@pytest.mark.slow
def test_a_slow_client_has_time_to_answer_a_close(server):
    player = server.guest()
    player.token = "revoked"
    with raw_game_socket(player) as caller:
        heard, close_frame = b"", b"\x88\x02" + (4401).to_bytes(2)
        while not heard.endswith(close_frame):
            heard += caller.recv(MEGABYTE) or pytest.fail("The socket ended with no close frame")
        assert b'"code":"unauthorized"' in heard
        caller.settimeout(1.5)  # longer than Autobahn would wait before it resets the connection
        with pytest.raises(TimeoutError):
            caller.recv(1)


def test_a_flood_of_pings_is_dropped(server):
    with server.socket("/ws/leaderboards/daily/today/1/", {}) as board:
        with contextlib.suppress(ConnectionClosed):
            for _ in range(20 * MESSAGES_AT_ONCE):
                board.connection.ping()
        assert board.close_code() == 1006


@pytest.mark.slow
def test_requests_sent_ahead_wait_until_their_answers_are_read(server):
    player, host = server.guest(), "Host: 127.0.0.1\r\n\r\n"
    large = f"GET {largest_static_file(server)[0]} HTTP/1.1\r\n"
    last = f"POST /api/v1/games/ HTTP/1.1\r\nAuthorization: Token {player.token}"
    with raw(server, (large + host) * 40 + last + "\r\nConnection: close") as caller:
        for _ in range(100):  # far more work than it would take to answer them all
            assert player.get("games/").json()["results"] == []
        while caller.recv(MEGABYTE):
            pass
    assert len(player.get("games/").json()["results"]) == 1


def test_a_player_may_hold_only_so_many_sockets(server):
    player = server.guest()
    game = player.new_game()
    with contextlib.ExitStack() as tabs:
        firsts = [tabs.enter_context(player.socket(game)).first for _ in range(SOCKETS_A_PLAYER)]
        assert {first["type"] for first in firsts} == {"state"}
        with player.socket(game) as extra:
            assert (extra.first["code"], extra.close_code()) == ("throttled", 4429)


@pytest.mark.slow
def test_an_office_of_100_plays_from_one_address(own_server):
    with contextlib.ExitStack() as office, ThreadPoolExecutor(10) as threads:

        def sit_down(_):
            player = own_server.guest()
            board = office.enter_context(own_server.socket("/ws/leaderboards/daily/today/1/", {}))
            table = office.enter_context(player.socket(player.new_game()))
            return board.receive()["type"], table.play(1, "D")["type"]

        assert set(threads.map(sit_down, range(100))) == {("watching", "ack")}


@pytest.mark.slow
def test_a_crowd_at_a_live_board_hears_in_turn(warm_server):
    ann = warm_server.account("listened-to")
    game = ann.post("daily/today/games/", json={"draw": 1}).json()
    path = f"/ws/leaderboards/daily/{game['clock_at'][:10]}/1/"
    with contextlib.ExitStack() as crowd:
        boards = [crowd.enter_context(warm_server.socket(path, {})) for _ in range(12)]
        assert {board.receive()["type"] for board in boards} == {"watching"}
        ann.play(game, "R")
        boards.pop().connection.close()  # one who leaves the line holds up nobody
        assert {board.receive()["type"] for board in boards} == {"changed"}


def test_a_rate_says_when_to_come_back(api, time_machine):
    time_machine.move_to("2026-06-10 12:01Z", tick=False)
    assert {api.post("races/").status_code for _ in range(60)} == {201}
    refused = api.post("races/")
    assert (refused.status_code, refused["Retry-After"]) == (429, "540")
    time_machine.shift(540)
    assert api.post("races/").status_code == 201
