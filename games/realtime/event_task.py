"""A task that serves all of one event's sockets of a kind, for as long as there are any."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from django.utils import timezone

from games import broadcast
from games.errors import EXPECTED
from games.models import Event

logger = logging.getLogger(__name__)

_SECONDS_AFTER_A_FAILURE = 1.0


class EventTask:
    """Calls `serve` at once, then after each notice on the event, and when `serve` itself asks."""

    def __init__(self, event_id: int) -> None:
        self.event_id = event_id
        self._changed = asyncio.Event()
        self._notify = partial(asyncio.get_running_loop().call_soon_threadsafe, self.wake)
        broadcast.subscribe(broadcast.event_topic(event_id), self._notify)
        self._task = asyncio.create_task(self._run())

    async def serve(self) -> float | None:
        """Returns the seconds after which to serve again even with no notice, if any."""
        raise NotImplementedError

    def wake(self) -> None:
        self._changed.set()

    def close(self) -> None:
        broadcast.unsubscribe(broadcast.event_topic(self.event_id), self._notify)
        self._task.cancel()

    async def _run(self) -> None:
        await broadcast.subscribed()
        while True:
            self._changed.clear()
            try:
                wait = await self.serve()
            except Exception as error:
                is_fault = not isinstance(error, EXPECTED)
                logger.warning("Could not read an event: %s", error, exc_info=is_fault)
                await asyncio.sleep(_SECONDS_AFTER_A_FAILURE)
                continue
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    await self._changed.wait()


def seconds_until_due(event: Event) -> float | None:
    return (event.due_at - timezone.now()).total_seconds() if event.due_at else None
