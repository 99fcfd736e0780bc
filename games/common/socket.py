"""The base of our consumers: authentication, queries off the event loop, and change notices."""

import asyncio
import contextlib
import io
import math
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, ParamSpec, TypeVar

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.db import Error, close_old_connections, connection
from django.utils import translation

from accounts.access import reason_to_refuse
from accounts.authentication import LOGGED_OUT, Caller, identify
from accounts.models import Player
from admission.budgets import REQUEST_SECONDS, Client, charge, client_of, current_client
from admission.gate import GoneError, Priority
from games.common import broadcast, metrics, socket_limits
from games.common.encoding import to_json
from games.common.errors import EXPECTED, Refusal, UnauthorizedError, refusal_for
from games.common.feed import Feed
from games.common.rates import require_budget
from games.common.reading import decode
from games.common.reasons import Reason
from games.common.runtime import gate
from games.engine import MalformedError
from siteconfig import current

P = ParamSpec("P")
T = TypeVar("T")


async def query(read: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Runs database work for an open socket, with priority over new connections."""
    client = current_client.get()
    priority = Priority.CONNECTED if client and not client.budget.is_playing else Priority.PLAYING
    return await gate.run(priority, partial(_run_and_close, partial(read, *args, **kwargs)))


def _run_and_close(work: Callable[[], T]) -> T:
    try:
        return work()
    except Error:
        connection.close()
        raise
    finally:
        close_old_connections()


def _require_access(player: Player | None) -> None:
    if reason := reason_to_refuse(player, current.site()):
        raise UnauthorizedError(reason)


def _identify(handshake: ASGIRequest, *, again: bool = False) -> Caller:
    with contextlib.suppress(DisallowedHost):
        if caller := identify(handshake, again=again):
            _require_access(caller.player)
            return caller
    is_page = hasattr(handshake, "session")  # it came from our origin, and with no token
    raise UnauthorizedError(LOGGED_OUT if is_page else Reason.NOT_LOGGED_IN)


def encode_frame(kind: str, **fields: object) -> str:
    return to_json({"type": kind, **fields}).decode()


def _is_ping(message: dict[str, Any]) -> bool:
    """A page cannot send WebSocket pings, so it asks in a frame whether its connection is alive."""
    text = message.get("text") or ""
    with contextlib.suppress(MalformedError):
        return "ping" in text and decode(text).get("type") == "ping"
    return False


class Socket(AsyncWebsocketConsumer):
    # No channel of its own, which would be a Redis subscription for each socket, and would fail to
    # open during an outage. Notices come through `watch`, and the process subscribes once for all.
    channel_layer_alias = "none"
    listener: broadcast.Listener | None = None  # from `watch`, to skip notices of its own writes
    feed: Feed[Any, Any] | None = None  # left when the socket closes

    def __init__(self) -> None:
        super().__init__()
        self._lock = asyncio.Lock()  # serialises handlers, so that frames go out in order
        self._subscriptions: list[tuple[str, broadcast.Listener]] = []
        self._pending: set[Callable[[], Awaitable[object]]] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed = False
        self._rate_limit = socket_limits.TokenBucket()
        self._counted_as: object = None
        self._read_ahead: dict[str, Any] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Cleans up here, because Channels skips `disconnect` after an error or a cancellation."""
        metrics.sockets.inc()
        self._receive, self._client = receive, client_of(scope)
        current_client.set(self._client)
        charge(REQUEST_SECONDS)
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._closed = True
            metrics.sockets.dec()
            while self._subscriptions:  # emptied, since each refers back to this socket
                broadcast.unsubscribe(*self._subscriptions.pop())
            self.listener = None
            if self.feed:
                self.feed.remove(self)
            if self._counted_as is not None:
                socket_limits.release(self._counted_as)
            with contextlib.suppress(*EXPECTED):
                await self.disconnect(1000)

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Handles this message and all that follow. Channels' own loop makes a task for each,
        and calls into the one database thread, where a slow query would stall every socket."""
        with contextlib.suppress(GoneError):
            while message["type"] != "websocket.disconnect":
                self.on_any_message()
                budget = self._client.budget
                budget.count_message()
                if budget.is_hasty and message["type"] == "websocket.receive":
                    async with socket_limits.turn_among_the_hasty(budget):
                        await self._answer(message)
                else:
                    await self._answer(message)
                message, self._read_ahead = self._read_ahead or await self._receive(), None
        raise StopConsumer

    def on_any_message(self) -> None:
        """Called for every message, even a ping."""

    async def _answer(self, message: dict[str, Any]) -> None:
        if _is_ping(message):
            await self._hang_up_on_error(self._pong)  # unlocked: a notice may hold the lock
        else:
            await self._locked(self._handle, message)

    async def _wait_for_disconnect(self) -> None:
        """Returns if the next message is a disconnect. Any other is kept for `dispatch`."""
        self._read_ahead = self._read_ahead or await self._receive()
        if self._read_ahead["type"] != "websocket.disconnect":
            await asyncio.Event().wait()

    async def _pong(self) -> None:
        self._rate_limit.spend()
        await self.send_frame("pong")

    async def _handle(self, message: dict[str, Any]) -> None:
        self._rate_limit.spend()
        await getattr(self, get_handler_name(message))(message)

    async def send(  # type: ignore[override]
        self, text_data: str | None = None, bytes_data: bytes | None = None, close: bool = False
    ) -> None:
        try:
            if not self._closed:
                await super().send(text_data, bytes_data, close)
        except OSError:  # ASGI lets a server raise this once the client has gone
            self._closed = True

    async def admit(self, priority: Priority = Priority.SEATING) -> Caller:
        """Authenticates the caller, and closes the socket as soon as their login ends. This
        query queues with new requests, so a busy site may refuse it."""
        handshake, mark = self._handshake(), broadcast.login_mark()
        first_check = partial(_run_and_close, partial(_identify, handshake))
        caller = await gate.run(priority, first_check, left=self._wait_for_disconnect)
        # A client of its own, which stays this account's for as long as the socket is open.
        self._client = Client(self._client.address, has_credential=True)
        self._client.recognise(caller.player.pk, seconds=math.inf)
        current_client.set(self._client)
        recheck = partial(query, _identify, handshake, again=True)
        self._count_towards_limit(caller.player.pk, socket_limits.SOCKETS_A_PLAYER)
        self.watch(broadcast.player_topic(caller.player.pk), recheck)
        self.watch(broadcast.ACCESS_TOPIC, recheck)
        if broadcast.login_mark() != mark:  # it may have ended before we were subscribed
            await recheck()
        return caller

    async def admit_player_or_watcher(self) -> Player | None:
        try:
            return (await self.admit()).player
        except UnauthorizedError:
            if b"authorization" in dict(self.scope["headers"]):
                raise  # a program with a bad token gets an error, not anonymous access
            await self.admit_watcher()
            return None

    async def admit_watcher(self) -> None:
        """Admits anyone to public data, but requires a login on a private site."""
        if current.is_stale():
            await query(current.site)
        if current.last_known().is_private:
            await self.admit()
        else:
            self.admit_anonymous()
            self.watch(broadcast.ACCESS_TOPIC, partial(query, _require_access, None))

    def admit_anonymous(self) -> None:
        address, _ = self.scope["client"] or ("", 0)
        self._count_towards_limit(address, socket_limits.SOCKETS_AN_ADDRESS)

    def _count_towards_limit(self, caller: object, most: int) -> None:
        if self._counted_as is None:
            require_budget(self._client)
            socket_limits.hold(caller, most)
            self._counted_as = caller

    def _handshake(self) -> ASGIRequest:
        scheme = "https" if self.scope.get("scheme") == "wss" else "http"
        return ASGIRequest({**self.scope, "method": "GET", "scheme": scheme}, io.BytesIO())

    def client_language(self) -> contextlib.AbstractContextManager[None]:
        """Activates the language that the handshake asked for."""
        return translation.override(translation.get_language_from_request(self._handshake()))

    def refusal(self, error: Exception) -> Refusal:
        with self.client_language():
            return refusal_for(error)

    def watch(self, topic: str, react: Callable[[], Awaitable[object]]) -> broadcast.Listener:
        """Runs `react` after a notice on the topic. Notices that arrive meanwhile are merged."""
        loop = asyncio.get_running_loop()

        async def run() -> None:
            current_client.set(self._client)  # and not whoever sent the notice
            self._pending.discard(react)
            await react()

        def schedule() -> None:
            if react not in self._pending:
                self._pending.add(react)
                task = loop.create_task(self._locked(run))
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
        self._client.budget.count_refused_message()
        wait = {"retry_after": refusal.retry_after} if refusal.retry_after else {}
        await self.send_frame("error", seq=seq, code=refusal.code, message=refusal.message, **wait)

    async def hang_up(self, error: Exception) -> None:
        """Browsers cannot read a refused handshake, so the reason goes in a frame and the code."""
        await self.send_error(refusal := self.refusal(error))
        if not self._closed:
            with contextlib.suppress(OSError):
                await self.close(4000 + refusal.status)
        self._closed = True

    async def _locked(self, work: Callable[..., Awaitable[None]], *args: object) -> None:
        async with self._lock:
            await self._hang_up_on_error(work, *args)

    async def _hang_up_on_error(self, work: Callable[..., Awaitable[None]], *args: object) -> None:
        if self._closed:
            return
        try:
            await work(*args)
        except EXPECTED as error:
            await self.hang_up(error)
