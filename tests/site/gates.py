import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial, wraps

import pytest

from admission import gate as limits
from admission.gate import Gate, Priority
from tests.server import PATIENCE


def on_a_loop(test):
    """On a thread of its own, since Playwright may be running a loop on this one."""

    @wraps(test)
    def run(*args, **kwargs):
        with ThreadPoolExecutor(1) as thread:
            running = asyncio.wait_for(test(*args, **kwargs), PATIENCE)
            return thread.submit(asyncio.run, running).result()

    return run


class BlockedGate:
    """A gate whose one slot is taken, until `open`."""

    def __init__(self, threads):
        self.gate, self.done, self.opened = Gate(threads, 1), [], threading.Event()

    async def hold(self, work=None):
        return await self.join(Priority.PLAYING, work=work or self.wait)

    def wait(self):
        assert self.opened.wait(PATIENCE)

    async def join(self, priority, name=None, work=None, **options):
        work = work or partial(self.done.append, name)
        task = asyncio.create_task(self.gate.run(priority, work, **options))
        await asyncio.sleep(0)
        return task

    async def open(self, *tasks):
        self.opened.set()
        return await asyncio.gather(*tasks, return_exceptions=True)


@pytest.fixture
def blocked(monkeypatch):
    monkeypatch.setattr(limits, "_MOST_RUNNING", 1)
    with ThreadPoolExecutor(4) as threads:
        made = BlockedGate(threads)
        yield made
        made.opened.set()
