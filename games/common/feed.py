"""The base of the live feeds: one task reads for many sockets, so viewers add no queries."""

import asyncio
import logging
import threading
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from admission.budgets import current_client
from games.common import broadcast
from games.common.errors import EXPECTED

logger = logging.getLogger(__name__)

Subscriber = TypeVar("Subscriber")
State = TypeVar("State")

_SENDS_AT_ONCE = 25


class Viewer(Protocol):
    player_id: int | None

    async def send(self, text_data: str) -> None: ...

    async def hang_up(self, error: Exception) -> None: ...


class Feed(Generic[Subscriber, State]):
    """Calls `refresh` at once, after each `wake`, and when `refresh` itself asks, until the last
    subscriber is removed. Wakes during a refresh are merged into one more. A failure is retried."""

    running: ClassVar[dict[Hashable, Any]]  # by key; each subclass has its own
    retry_seconds = 1.0

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.running = {}

    def __init__(self, key: Hashable) -> None:
        self.key = key
        self.running[key] = self
        self.subscribers: dict[Subscriber, State] = {}
        self._listeners: dict[str, broadcast.Listener] = {}
        self._callbacks: list[Callable[[], None]] = []  # that await the event loop
        self._lock = threading.Lock()
        self._woken, self._is_open = asyncio.Event(), True
        self._task = asyncio.create_task(self._run())
        self._task.add_done_callback(lambda _: self.close())  # the event loop may cancel it

    async def refresh(self) -> float | None:
        """Reads, sends, and sleeps for as long as two reads must be apart. Returns the seconds
        after which to refresh even if not woken, if any."""
        raise NotImplementedError

    def wake(self) -> None:
        self._woken.set()

    def follow(self, topic: str, callback: Callable[[], None]) -> None:
        """Calls back on the event loop after each notice on the topic."""
        self._listeners[topic] = partial(self._call_soon, callback)
        broadcast.subscribe(topic, self._listeners[topic])

    def _call_soon(self, callback: Callable[[], None]) -> None:
        """From any thread. A batch of notices wakes the loop once, since each wake-up would make
        the move writer wait for the GIL again."""
        with self._lock:
            self._callbacks.append(callback)
            is_first = len(self._callbacks) == 1
        if is_first:
            self._task.get_loop().call_soon_threadsafe(self._call_back)

    def _call_back(self) -> None:
        with self._lock:
            callbacks, self._callbacks = self._callbacks, []
        for callback in callbacks:
            callback()

    def unfollow(self, topic: str) -> None:
        broadcast.unsubscribe(topic, self._listeners.pop(topic))

    def remove(self, subscriber: Subscriber) -> None:
        self.subscribers.pop(subscriber, None)
        if not self.subscribers:
            self.close()

    def close(self) -> None:
        if self._is_open:
            self._is_open = False
            del self.running[self.key]
            for topic in list(self._listeners):
                self.unfollow(topic)
            self._task.cancel()

    async def for_each(self, send: Callable[[Subscriber], Awaitable[None]], pause: float) -> None:
        """Sends to every subscriber, pausing between batches so that a crowd delays no move."""
        for count, subscriber in enumerate(list(self.subscribers), 1):
            if subscriber in self.subscribers:
                await send(subscriber)
            if count % _SENDS_AT_ONCE == 0:
                await asyncio.sleep(pause)

    async def _run(self) -> None:
        while self._is_open:  # `timeout` can swallow a cancellation made by `refresh` itself
            self._woken.clear()
            try:
                wait = await self.refresh()
            except Exception as error:
                is_bug = not isinstance(error, EXPECTED)
                logger.warning("%s failed: %s", type(self).__name__, error, exc_info=is_bug)
                await asyncio.sleep(self.retry_seconds)
                continue
            finally:  # whoever opens a feed pays for its first read, and the rest are shared
                current_client.set(None)
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    await self._woken.wait()
