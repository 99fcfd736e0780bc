"""Carries notices between processes, over Channels' Redis pub/sub layer.

A message holds all the topics that have changed since the last, and every process gets it. A Redis
channel for each topic would spare a process the others' games, but takes a round trip for each
notice, which was measured at a quarter of a busy process's time.

Pub/sub loses messages during an outage, so after one the process treats every topic as changed.
"""

import asyncio
import contextlib
import logging
import secrets
import threading
from collections.abc import Callable, Collection
from typing import Any

from asgiref.sync import async_to_sync
from channels_redis.pubsub import RedisPubSubChannelLayer
from redis import RedisError

from games.common.runtime import runtime

logger = logging.getLogger(__name__)

EVERYTHING = "everything"  # a topic that stands for all the others
_GROUP = "notices"
_MOST_UNSENT = 20_000  # topics; past this they are replaced by EVERYTHING
_SECONDS_BETWEEN_MESSAGES = 0.01
_SECONDS_BETWEEN_TRIES = 0.5
_SECONDS_TO_CONNECT = 1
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
        self._unsent: set[str] = set()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._has_work = asyncio.Event()
        self._has_connected = threading.Event()
        self._is_disconnected = False

    def start(self) -> None:
        """Connects, on a thread and event loop of its own. It waits briefly for that, or the first
        sockets would all have to read afresh."""
        self._loop = loop = asyncio.new_event_loop()
        self._layer.on_connection = self._wake
        runtime.on_stop(self._wake)
        runtime.start("channel layer", lambda: loop.run_until_complete(self._run()))
        self._has_connected.wait(_SECONDS_TO_CONNECT)

    def send(self, topic: str) -> None:
        if self._loop is None:  # a command, which may exit at once
            with contextlib.suppress(*_OUTAGES):
                async_to_sync(self._send)([topic])
        else:
            self._unsent.add(topic if len(self._unsent) < _MOST_UNSENT else EVERYTHING)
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
            with contextlib.suppress(*_OUTAGES):
                await self._layer.flush()
            runtime.stopping.wait(_SECONDS_BETWEEN_TRIES)  # nothing else runs on this loop now
        self._loop = None

    async def _stay_connected(self) -> None:
        channel = await self._layer.new_channel()
        await self._layer.group_add(_GROUP, channel)
        await self._send([])  # opens the connection that publishes
        connections_made = self._layer.connections_made
        self._is_disconnected = False
        self._deliver([EVERYTHING])
        self._has_connected.set()
        receiving = asyncio.create_task(self._receive(channel))
        receiving.add_done_callback(lambda _: self._wake())
        try:
            while self._unsent or not runtime.stopping.is_set():
                if self._layer.connections_made != connections_made or receiving.done():
                    raise ConnectionError("the subscription was interrupted")
                if self._unsent:
                    await self._send_unsent()
                elif self._has_work.is_set():
                    self._has_work.clear()  # and look again, so that no wake-up is missed
                else:
                    await self._has_work.wait()
        finally:
            receiving.cancel()
            await asyncio.wait([receiving])

    async def _send_unsent(self) -> None:
        topics = [self._unsent.pop() for _ in range(len(self._unsent))]  # other threads may add
        try:
            await self._send(topics)
        except _OUTAGES:
            self._unsent.update(topics)
            raise
        await asyncio.sleep(_SECONDS_BETWEEN_MESSAGES)

    async def _send(self, topics: list[str]) -> None:
        message = {"type": "notices", "topics": topics, "sender": self._name}
        await self._layer.group_send(_GROUP, message)

    async def _receive(self, channel: str) -> None:
        while True:
            message = await self._layer.receive(channel)
            if message["sender"] != self._name:
                self._deliver(message["topics"])
