import re
import secrets
from itertools import pairwise

import pytest
from websockets.exceptions import ConnectionClosed

from tests.client import PASSWORD
from tests.server import Visitor


def signed_up(server):
    visitor = Visitor(server)
    visitor.name = f"p{secrets.token_hex(6)}"
    visitor.sign_up(visitor.name)
    return visitor


def log_out(player):
    player.submit("/accounts/logout/")


def delete(player):
    player.submit("/accounts/delete/", password=PASSWORD)


def revoke(player):
    key = re.search(r'name="revoke" value="(\w+)"', player.get("/accounts/").text)[1]
    player.submit("/accounts/", revoke=key)


def ban(player):
    admin = signed_up(player.server)
    promotion = "update(is_staff=True, is_superuser=True)"
    player.server.shell(f"Player.objects.filter(username='{admin.name}').{promotion}")
    listing = admin.get("/admin/accounts/player/", params={"q": player.name}).text
    chosen = re.search(r'name="_selected_action" value="(\d+)"', listing)[1]
    admin.submit("/admin/accounts/player/", action="ban", _selected_action=chosen, reason="Test")


@pytest.mark.parametrize(
    ("event", "closes"),
    [
        (log_out, {"cookie"}),
        (revoke, {"token"}),
        (delete, {"cookie", "token"}),
        (ban, {"cookie", "token"}),
    ],
)
def test_a_socket_closes_when_its_login_ends(server, event, closes):
    player = signed_up(server)
    token = player.new_token()
    first, second = (f"/ws/games/{player.submit('/api/v1/games/').json()['id']}/" for _ in range(2))
    with (
        server.socket(first, player.handshake) as by_cookie,
        server.socket(second, {"Authorization": f"Token {token}"}) as by_token,
    ):
        assert by_cookie.receive()["type"] == by_token.receive()["type"] == "state"
        event(player)
        for name, socket in {"cookie": by_cookie, "token": by_token}.items():
            if name in closes:
                assert socket.receive()["code"] == "unauthorized"
                with pytest.raises(ConnectionClosed, match="4401"):
                    socket.receive()
            else:
                assert socket.play(1, "D")["type"] == "ack"


def new_game_path(player):
    return f"/ws/games/{player.submit('/api/v1/games/').json()['id']}/"


@pytest.mark.slow
def test_a_password_change_closes_the_sockets_of_other_devices_alone(server):
    player, elsewhere = signed_up(server), Visitor(server)
    elsewhere.submit("/accounts/login/", login=player.name, password=PASSWORD)
    with (
        server.socket(new_game_path(player), player.handshake) as own,
        server.socket(new_game_path(player), elsewhere.handshake) as other,
    ):
        assert own.receive()["type"] == other.receive()["type"] == "state"
        stale = player.handshake
        for seq, (old, new) in enumerate(pairwise([PASSWORD, "second phrase", "third phrase"]), 1):
            player.submit(
                "/accounts/password/change/", oldpassword=old, password1=new, password2=new
            )
            assert own.play(seq, "D")["type"] == "ack"
        assert other.receive()["message"].startswith("You are no longer logged in")
        with server.socket(new_game_path(player), stale) as late:
            assert late.close_code() == 4401
        assert own.play(3, "D")["type"] == "ack"
        log_out(player)
        assert own.close_code() == 4401


@pytest.mark.slow
def test_a_guests_table_plays_on_after_a_sign_up_in_another_tab(server):
    guest = Visitor(server)
    guest.submit("/guest/")
    with server.socket(new_game_path(guest), guest.handshake) as socket:
        socket.receive()
        guest.sign_up(f"p{secrets.token_hex(6)}")
        assert [socket.play(seq, "D")["type"] for seq in (1, 2)] == ["ack"] * 2
