import json
import re

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.engine import Rules, Scoring, State, numbered
from tests.decks import OPENING
from tests.engine.boards import wander
from tests.marks import quick_sample
from tests.reference import GAMES
from tests.server import Visitor


@pytest.fixture
def player(server):
    return server.guest()


def cards_in(text):
    return set(re.findall(r"\b[A2-9TJQK][CDHS]\b", text))


@pytest.mark.parametrize("reference", quick_sample(4, GAMES[::7]), ids=range(0, len(GAMES), 7))
@pytest.mark.sqlite_is_enough
def test_the_server_agrees_with_the_referee(player, reference):
    game = player.new_game(deck=reference["deck"], **reference["rules"])
    with player.socket(game) as socket:
        for move, score in reference["steps"]:
            seq = game["seq"] + 1
            frame = socket.play(seq, move)
            assert frame["seq"] == seq
            if score is None:
                assert (frame["type"], frame["code"]) == ("error", "illegal_move")
            else:
                game = frame["game"]
                assert (frame["type"], game["score"]) == ("ack", score)
    assert {key: game[key] for key in reference["end"]} == reference["end"]
    assert player.game(game) == game


@pytest.mark.parametrize("seed", quick_sample(2, range(6)))
@pytest.mark.sqlite_is_enough
def test_no_frame_or_response_holds_an_unseen_card(player, seed):
    draw, scoring = (1, 3)[seed % 2], list(Scoring)[seed % 3 == 0]
    game = player.new_game(number=seed + 1, draw=draw, scoring=scoring, max_recycles=None)
    start = State.start(numbered(seed + 1), Rules(draw, scoring))
    with player.socket(game) as socket:
        assert cards_in(json.dumps([game, socket.first])) == start.seen
        for _, move, state in wander(start, seed, length=40):
            sent = [socket.play(state.seq, str(move)), player.game(game), player.get("games/").text]
            assert cards_in(json.dumps(sent)) <= state.seen


@pytest.mark.parametrize(
    ("text", "seq", "code"),
    [
        ("hello", None, "malformed"),
        ("", None, "malformed"),
        ("[]", None, "malformed"),
        (b"\xff\xfe", None, "malformed"),
        ('{"type": "chat", "seq": 1}', 1, "malformed"),
        ('{"type": "move", "seq": true, "move": "D"}', None, "malformed"),
        ('{"type": "move", "seq": 1}', 1, "malformed"),
        ('{"type": "move", "seq": 1, "move": "7H>9"}', 1, "malformed"),
        ('{"type": "move", "seq": 1, "move": "JD>F"}', 1, "illegal_move"),
        ('{"type": "move", "seq": 1, "move": "X"}', 1, "illegal_move"),
        (" " * 5000, None, "too_large"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_bad_message_gets_an_error_and_the_socket_plays_on(player, text, seq, code):
    game = player.new_game(deck=OPENING)
    with player.socket(game) as socket:
        socket.connection.send(text)
        error = socket.receive()
        assert (error["type"], error["seq"], error["code"]) == ("error", seq, code)
        assert player.game(game) == game
        assert socket.play(1, "D")["type"] == "ack"


@pytest.mark.parametrize(("seq", "move"), [(1, "U"), (3, "D")])
def test_a_stale_move_is_followed_by_the_state(player, seq, move):
    with player.socket(player.new_game()) as socket:
        game = socket.play(1, "D")["game"]
        assert socket.play(seq, move)["code"] == "out_of_sync"
        state = socket.receive()
        assert (state["type"], state["game"]) == ("state", game)


def test_moves_sent_ahead_are_answered_in_order(player):
    with player.socket(player.new_game()) as socket:
        for seq in range(1, 61):
            socket.send(seq, "D")
        assert [socket.receive()["game"]["seq"] for _ in range(60)] == list(range(1, 61))


def test_a_second_socket_hears_of_every_change(player):
    game = player.new_game()
    with player.socket(game) as first, player.socket(game) as second:
        played = first.play(1, "D")["game"]
        assert second.receive()["game"] == played
        resigned = player.post(f"games/{game['id']}/moves/", json={"seq": 2, "move": "R"}).json()
        assert first.receive()["game"] == second.receive()["game"] == resigned


def assert_turned_away(server, game, headers, code, status):
    with server.socket(f"/ws/games/{game['id']}/", headers) as socket:
        assert socket.receive()["code"] == code
        with pytest.raises(ConnectionClosed) as closed:
            socket.play(1, "D")
        assert closed.value.rcvd.code == 4000 + status


def test_only_its_player_may_open_a_game(server, player):
    game = player.new_game()
    assert_turned_away(server, game, server.guest().authorization, "not_found", 404)
    assert_turned_away(server, {"id": "nothing"}, player.authorization, "not_found", 404)
    assert_turned_away(server, game, {}, "unauthorized", 401)
    assert_turned_away(server, game, {"Authorization": "Token wrong"}, "unauthorized", 401)
    assert player.game(game) == game


def test_a_cookie_counts_only_from_our_own_origin(server):
    browser = Visitor(server)
    browser.submit("/guest/")
    game, cookie = browser.submit("/api/v1/games/").json(), {"Cookie": browser.handshake["Cookie"]}
    for origin in ("http://127.0.0.1:1", server.url.replace("http", "https"), "null"):
        assert_turned_away(server, game, {**cookie, "Origin": origin}, "unauthorized", 401)
    assert_turned_away(server, game, cookie, "unauthorized", 401)
    with server.socket(f"/ws/games/{game['id']}/", {**cookie, "Origin": server.url}) as socket:
        assert socket.receive()["game"] == game


def test_an_unknown_path_is_refused(server):
    with pytest.raises(InvalidStatus), server.socket("/ws/nowhere/", {}):
        pass


def test_the_legal_moves_are_sent_on_request_and_in_order(player):
    game = player.new_game(deck=OPENING)
    with player.socket(game) as socket:
        socket.send(1, "AH>F")
        socket.connection.send('{"type": "moves"}')
        assert socket.receive()["type"] == "ack"
        frame = socket.receive()
    assert sorted(frame["moves"]) == ["6S>2", "7H>3", "7H>4", "8C>7", "8S>7", "D"]
    assert frame == {"type": "moves", **player.get(f"games/{game['id']}/moves/").json()}
    assert (frame["seq"], frame["can_undo"]) == (1, True)
