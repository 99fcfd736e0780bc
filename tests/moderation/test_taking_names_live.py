import json
from contextlib import closing

import pytest

from tests.events.test_event_sockets import schedule, until
from tests.server import PASSWORD, Visitor


@pytest.mark.slow
def test_an_open_event_drops_a_name_that_is_taken_away(cold_server):
    server = cold_server
    rude = server.account("Rudely")
    pk = server.shell(
        f"Player.objects.create_superuser('root', password={PASSWORD!r});"
        "print(Player.objects.get(username='Rudely').pk)"
    ).strip()
    code, _ = schedule(server.account("host"), after=3600, allows_programs=True)
    rude.post(f"events/{code}/join/").raise_for_status()
    with server.socket(f"/ws/events/{code}/", {}) as watcher:
        until(watcher, lambda frame: "Rudely" in json.dumps(frame))
        with closing(Visitor(server)) as admin:
            admin.submit("/accounts/login/", login="root", password=PASSWORD)
            admin.submit(
                "/admin/accounts/player/", action="rename", _selected_action=pk, reason="Why"
            )
        assert "Rudely" not in json.dumps(until(watcher, lambda f: "Player " in json.dumps(f)))
