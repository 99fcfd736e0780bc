import asyncio

import pytest
from django.db import OperationalError

from games.common import broadcast
from games.common.feed import Feed
from tests.server import PATIENCE


class FailsOnce(Feed):
    retry_seconds = 0

    def __init__(self, error):
        super().__init__("key")
        self.errors, self.refreshed = [error], asyncio.Queue()
        self.follow("topic", self.wake)

    async def refresh(self):
        if self.errors:
            raise self.errors.pop()
        await self.refreshed.put(True)


@pytest.mark.parametrize(("error", "is_bug"), [(OperationalError(), False), (KeyError(), True)])
def test_a_feed_retries_after_a_failure_and_ends_with_its_last_subscriber(error, is_bug, caplog):
    async def run():
        feed = FailsOnce(error)
        feed.subscribers |= {"ann": None, "bob": None}
        await feed.refreshed.get()  # with no notice
        feed.remove("ann")
        await asyncio.to_thread(broadcast.publish, "topic")
        await feed.refreshed.get()
        feed.remove("bob")
        assert (FailsOnce.running, "topic" in broadcast._listeners) == ({}, False)
        await asyncio.wait([feed._task])

    asyncio.run(asyncio.wait_for(run(), PATIENCE))
    [record] = caplog.records
    assert record.message.startswith("FailsOnce failed")
    assert bool(record.exc_info) == is_bug
