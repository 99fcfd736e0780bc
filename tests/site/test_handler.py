import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from asgiref.testing import ApplicationCommunicator
from django.core.signals import request_finished, request_started

from games.common.runtime import Runtime
from klondike_site.serving.handler import Handler
from tests.server import PATIENCE


@pytest.mark.parametrize("path", ["/healthz", "/accounts/download/"], ids=["whole", "streamed"])
def test_request_signals_fire_as_the_response_is_closed(account, path):
    session = account("ann").client.session.session_key
    headers = [(b"host", b"localhost"), (b"cookie", f"klondike_session={session}".encode())]
    heard = []

    def note(signal, **_):
        heard.append(signal)

    async def fetch():
        client = ApplicationCommunicator(
            Handler(), {"type": "http", "method": "GET", "path": path, "headers": headers}
        )
        await client.send_input({"type": "http.request"})
        start = await client.receive_output(PATIENCE)
        await client.wait(PATIENCE)
        return start["status"]

    request_started.connect(note)
    request_finished.connect(note)  # held weakly, so they go with this test
    with ThreadPoolExecutor(1) as thread:  # Playwright may be running a loop on this one
        assert thread.submit(asyncio.run, fetch()).result() == 200
    assert heard == [request_started, request_finished]


def test_the_runtime_stops_all_its_threads_and_starts_no_more():
    runtime, stopped = Runtime(), []
    for name in ("first", "second"):
        runtime.start(name, lambda: stopped.append(runtime.stopping.wait(PATIENCE)))
    runtime.stop()
    runtime.start("late", lambda: stopped.append("late"))
    assert not {"first", "second", "late"} & {thread.name for thread in threading.enumerate()}
    assert stopped == [True, True]
