import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta

import pytest
from django.core.cache import cache

from accounts.models import Player
from klondike_site import stores
from tests.server import PASSWORD


@pytest.fixture
def calls_to_a_hung_redis(settings):
    """Points the cache at a port that never answers. Gives a count of new connections to it."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        config = stores.cache(f"redis://127.0.0.1:{listener.getsockname()[1]}", "test")
        config["OPTIONS"]["socket_timeout"] = 0.01
        settings.CACHES = {"default": config}
        listener.setblocking(False)

        def count():
            calls = 0
            with suppress(BlockingIOError):
                while True:
                    listener.accept()[0].close()
                    calls += 1
            return calls

        yield count


def test_a_login_waits_for_a_hung_redis_once(calls_to_a_hung_redis, client, db, time_machine):
    time_machine.move_to("2026-06-10 12:00Z", tick=False)
    Player.objects.create_user("ann", password=PASSWORD)
    assert client.post("/accounts/login/", {"login": "ann", "password": PASSWORD}).url == "/"
    assert calls_to_a_hung_redis() == 1


def test_every_thread_leaves_it_alone_for_a_while(calls_to_a_hung_redis, time_machine):
    time_machine.move_to("2026-06-10 12:00Z", tick=False)
    cache.set("count", 1)
    with ThreadPoolExecutor(1) as thread:  # each thread has a cache object of its own
        assert thread.submit(lambda: cache.incr("count")).result() == 2
    assert calls_to_a_hung_redis() == 1
    time_machine.shift(timedelta(minutes=1))
    assert cache.get("count") == 2
    assert calls_to_a_hung_redis() == 1
