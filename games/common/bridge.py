"""Carries notices between processes, over Channels' Redis pub/sub layer.

A process has one channel, which is in the group of each topic that has a listener here. Pub/sub
loses messages during an outage, so after one the process treats every topic as changed.
"""

import asyncio
import contextlib
import logging
import secrets
from collections import OrderedDict, deque
from collections.abc import Callable, Collection
from concurrent.futures import Future
from typing import Any

from asgiref.sync import async_to_sync
from channels_redis.pubsub import RedisPubSubChannelLayer
from redis import RedisError

from games.common.runtime import runtime

logger = logging.getLogger(__name__)

EVERYTHING = "everything"  # a topic that stands for all the others; every process hears it
_MOST_UNSENT = 20_000  # topics; past this they are replaced by EVERYTHING
_SECONDS_BETWEEN_TRIES = 0.5
_SECONDS_TO_SUBSCRIBE = 1
_OUTAGES = (RedisError, OSError)


class Layer(RedisPubSubChannelLayer):  # type: ignore[misc]
    """The stock layer reconnects silently. Counting connections shows when it has had to."""

    def __init__(self, url: str, prefix: str) -> None:
        self.connections_made = 0
        self.on_connection: Callable[[], None] = lambda: None
        host = {
            "address": url,
            "redis_connect_func": self._on_connect,
            "socket_timeout": 3,
            "health_check_interval": 10,
        }
        super().__init__(hosts=[host], prefix=prefix)

    async def _on_connect(self, connection: Any) -> None:
        await connection.on_connect()
        self.connections_made += 1
        self.on_connection()


class Bridge:
    """Its methods may be called from any thread, and never fail because Redis is down."""

    def __init__(self, layer: Layer, deliver: Callable[[Collection[str]], None]) -> None:
        self._layer, self._deliver = layer, deliver
        self._name = secrets.token_hex(8)
        self._followed = {EVERYTHING}
        # Topics to join or leave, in order. A future is a marker, resolved once it is at the front.
        self._changes: deque[str | Future[None]] = deque()
        self._unsent: OrderedDict[str, None] = OrderedDict()  # so notices on one topic merge
        self._loop: asyncio.AbstractEventLoop | None = None
        self._has_work = asyncio.Event()
        self._is_disconnected = False

    def start(self) -> None:
        """Connects, on a thread and event loop of its own."""
        self._loop = loop = asyncio.new_event_loop()
        self._layer.on_connection = self._wake
        runtime.on_stop(self._wake)
        runtime.start("channel layer", lambda: loop.run_until_complete(self._run()))

    def follow(self, topic: str) -> None:
        self._followed.add(topic)
        self._queue(topic)

    def unfollow(self, topic: str) -> None:
        self._followed.discard(topic)
        self._queue(topic)

    async def subscribed(self) -> None:
        """Waits until Redis has been told of the topics followed so far, unless it is down."""
        if self._changes and not self._is_disconnected:
            marker: Future[None] = Future()
            self._queue(marker)
            await asyncio.wait([asyncio.wrap_future(marker)], timeout=_SECONDS_TO_SUBSCRIBE)

    def send(self, topic: str) -> None:
        if self._loop is None:  # a command, which may exit at once
            with contextlib.suppress(*_OUTAGES):
                async_to_sync(self._send)(topic)
        else:
            self._unsent[topic if len(self._unsent) < _MOST_UNSENT else EVERYTHING] = None
            self._wake()

    def _queue(self, change: str | Future[None]) -> None:
        self._changes.append(change)
        self._wake()

    def _wake(self) -> None:
        if (loop := self._loop) and not self._has_work.is_set():
            loop.call_soon_threadsafe(self._has_work.set)

    async def _run(self) -> None:
        while not runtime.stopping.is_set():
            try:
                await self._stay_connected()
            except Exception as error:
                if not self._is_disconnected:
                    message = "Lost Redis, so other processes' changes will show late: %s"
                    logger.warning(message, error, exc_info=not isinstance(error, _OUTAGES))
                self._is_disconnected = True
                self._changes.clear()  # the next connection joins all followed topics anyway
            with contextlib.suppress(*_OUTAGES):
                await self._layer.flush()
            runtime.stopping.wait(_SECONDS_BETWEEN_TRIES)  # nothing else runs on this loop now
        self._loop = None

    async def _stay_connected(self) -> None:
        channel = await self._layer.new_channel()
        for topic in list(self._followed):
            await self._layer.group_add(_group(topic), channel)
        await self._layer.send(channel, {"type": "hello"})  # opens the connection that publishes
        connections_made = self._layer.connections_made
        if self._is_disconnected:
            self._is_disconnected = False
            self._deliver([EVERYTHING])
        receiving = asyncio.create_task(self._receive(channel))
        receiving.add_done_callback(lambda _: self._wake())
        try:
            while self._unsent or not runtime.stopping.is_set():
                if self._layer.connections_made != connections_made or receiving.done():
                    raise ConnectionError("the subscription was interrupted")
                await self._work(channel)
        finally:
            receiving.cancel()
            await asyncio.wait([receiving])

    async def _work(self, channel: str) -> None:
        """One step. Subscriptions go first, as sockets are waiting for them."""
        if self._changes:
            change = self._changes[0]
            if isinstance(change, Future):
                change.set_result(None)
            elif change in self._followed:
                await self._layer.group_add(_group(change), channel)
            else:
                await self._layer.group_discard(_group(change), channel)
            self._changes.popleft()
        elif self._unsent:
            await self._send_oldest()
        elif self._has_work.is_set():
            self._has_work.clear()  # and look again before waiting, so that no wake-up is missed
        else:
            await self._has_work.wait()

    async def _send_oldest(self) -> None:
        topic, _ = self._unsent.popitem(last=False)
        try:
            await self._send(topic)
        except _OUTAGES:
            self._unsent[topic] = None
            raise

    async def _send(self, topic: str) -> None:
        notice = {"type": "notice", "topic": topic, "sender": self._name}
        await self._layer.group_send(_group(topic), notice)

    async def _receive(self, channel: str) -> None:
        while True:
            message = await self._layer.receive(channel)
            if message["type"] == "notice" and message["sender"] != self._name:
                self._deliver([message["topic"]])


def _group(topic: str) -> str:
    """Channels allows no colon in a group's name."""
    return topic.replace(":", ".")
