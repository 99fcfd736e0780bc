"""Compares our request handler with Django's stock one, in process, by CPU time for a request."""

import asyncio
import os
import statistics
import tempfile
from time import process_time
from typing import Any

import django
from asgiref.testing import ApplicationCommunicator
from django.core.handlers.asgi import ASGIHandler
from django.core.management import call_command

from tests.backends import SQLITE

REQUESTS = 300
ROUNDS = 5


async def cpu_ms(handler: Any, scope: dict[str, Any]) -> float:
    started = process_time()
    for _ in range(REQUESTS):
        client = ApplicationCommunicator(handler, scope)  # type: ignore[no-untyped-call]
        await client.send_input({"type": "http.request"})  # type: ignore[no-untyped-call]
        assert (await client.receive_output(60))["status"] == 200  # type: ignore[no-untyped-call]
        await client.wait(60)  # type: ignore[no-untyped-call]
    return 1000 * (process_time() - started) / REQUESTS


def main() -> None:
    # These import models, so they must wait until Django is set up.
    from accounts.services import create_guest, issue_token
    from games.engine import Rules
    from games.play.services import deals
    from games.solo.services import start_solo_game
    from klondike_site.serving.handler import Handler

    call_command("migrate", verbosity=0)
    player = create_guest()
    game = start_solo_game(player, Rules(), deals.random_deal())
    headers = [(b"host", b"localhost"), (b"authorization", f"Token {issue_token(player)}".encode())]
    path = f"/api/v1/games/{game.public_id}/"
    scope = {"type": "http", "method": "GET", "path": path, "headers": headers}
    handlers = Handler(), ASGIHandler()
    rounds = [[asyncio.run(cpu_ms(each, scope)) for each in handlers] for _ in range(ROUNDS)]
    ours, stock = map(statistics.median, zip(*rounds, strict=True))
    print(f"ours {ours:.1f} ms, stock {stock:.1f} ms: {stock / ours:.1f} times")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"KLONDIKE_DATA_DIR": folder, **SQLITE}
        os.environ["DJANGO_SETTINGS_MODULE"] = "klondike_site.settings"
        django.setup()
        main()
