import re
import secrets

import pytest
from websockets.exceptions import ConnectionClosed

from tests.api.client import PASSWORD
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
