"""What all our sockets share: who is calling, reads off the event loop, and notices of change."""

import asyncio
import contextlib
import io
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

import msgspec
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.db import Error, connection

from accounts.authentication import Caller, identify
from games import broadcast, metrics
from games.errors import EXPECTED, Refusal, UnauthorizedError, refusal_for
from games.realtime import limits
from games.reasons import Reason

P = ParamSpec("P")
T = TypeVar("T")


_readers = ThreadPoolExecutor(4, thread_name_prefix="socket reader")


async def query(read: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Runs database work on threads that keep their connections open."""

    def run() -> T:
        try:
            return read(*args, **kwargs)
        except Error:
            connection.close()
            raise

    return await asyncio.get_running_loop().run_in_executor(_readers, run)


def encode_frame(kind: str, **fields: object) -> str:
    return msgspec.json.encode({"type": kind, **fields}).decode()


class Socket(AsyncWebsocketConsumer):
    def __init__(self) -> None:
        super().__init__()
        self._turn = asyncio.Lock()  # one thing at a time, so no frame overtakes a newer one
        self._subscriptions: list[tuple[str, broadcast.Listener]] = []
        self._due: set[Callable[[], Awaitable[object]]] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed = False
        self._allowance = limits.Allowance()
        self._counted_for: object = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop makes a task for each message, to listen to a layer that we lack."""
        self.scope, self.base_send = scope, send
        metrics.sockets.inc()
        try:
            while (message := await receive())["type"] != "websocket.disconnect":
                await self._in_turn(self.dispatch, message)
        finally:
            self._closed = True
            metrics.sockets.dec()
            for subscription in self._subscriptions:
                broadcast.unsubscribe(*subscription)
            if self._counted_for is not None:
                limits.release(self._counted_for)
            with contextlib.suppress(*EXPECTED):
                await self.disconnect(1000)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels' own visits the one database thread first, where a slow query stalls everyone.
        self._allowance.spend()
        await getattr(self, get_handler_name(message))(message)

    async def admit(self) -> Caller:
        """Who is calling. The socket is closed as soon as their login stops being good."""
        caller = await self._identify()
        self._count_for(caller.player.pk, limits.SOCKETS_A_PLAYER)
        self.watch(broadcast.player_topic(caller.player.pk), self._identify)
        return await self._identify()  # in case it stopped just before we were watching

    def admit_anyone(self) -> None:
        address, _ = self.scope["client"] or ("", 0)
        self._count_for(address, limits.SOCKETS_AN_ADDRESS)

    def _count_for(self, caller: object, most: int) -> None:
        if self._counted_for is None:
            limits.hold(caller, most)
            self._counted_for = caller

    async def _identify(self) -> Caller:
        scheme = "https" if self.scope.get("scheme") == "wss" else "http"
        handshake = ASGIRequest({**self.scope, "method": "GET", "scheme": scheme}, io.BytesIO())
        with contextlib.suppress(DisallowedHost):
            if caller := await query(identify, handshake):
                return caller
        raise UnauthorizedError(Reason.NOT_LOGGED_IN)

    def watch(self, topic: str, react: Callable[[], Awaitable[object]]) -> broadcast.Listener:
        """Runs `react` after notices on the topic: once for however many arrive meanwhile."""
        loop = asyncio.get_running_loop()

        async def run() -> None:
            self._due.discard(react)
            await react()

        def schedule() -> None:
            if react not in self._due:
                self._due.add(react)
                task = loop.create_task(self._in_turn(run))
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)

        def listener() -> None:
            loop.call_soon_threadsafe(schedule)

        broadcast.subscribe(topic, listener)
        self._subscriptions.append((topic, listener))
        return listener

    async def send_frame(self, kind: str, **fields: object) -> None:
        await self.send(encode_frame(kind, **fields))

    async def send_error(self, refusal: Refusal, seq: int | None = None) -> None:
        await self.send_frame("error", seq=seq, code=refusal.code, message=refusal.message)

    async def hang_up(self, refusal: Refusal) -> None:
        """Browsers cannot read a refused handshake, so the reason goes in a frame and the code."""
        await self.send_error(refusal)
        await self.close(4000 + refusal.status)
        self._closed = True

    async def _in_turn(self, work: Callable[..., Awaitable[None]], *args: object) -> None:
        async with self._turn:
            if self._closed:
                return
            try:
                await work(*args)
            except EXPECTED as error:
                await self.hang_up(refusal_for(error))
