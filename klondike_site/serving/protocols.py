"""Daphne's server, with guards that need the internals of Daphne, Twisted and Autobahn. Only this
module, http_protocol.py, ws_protocol.py, connections.py and file_cache.py may use those.

Daphne buffers without limit whatever a client sends or fails to read, where the application cannot
see it, and has no setting for any of these guards. pyproject.toml caps the three libraries'
versions. Each guard has a test, in tests/site/test_limits.py unless another file is named.
http_protocol.py and ws_protocol.py list theirs. The server's own are:

A graceful stop
    Requests would be cancelled, and sockets dropped with no reason.
    test_sigterm… in tests/scale/test_faults.py
An inherited listening socket
    Workers could not share an IPv6 port.
    test_workers_share_a_port… in tests/scale/test_processes.py
"""

import asyncio
import socket
from typing import Any

from daphne.server import Server, reactor
from twisted.internet.defer import Deferred

from games.common.runtime import gate
from klondike_site.serving.connections import CLOSE_GRACE_SECONDS, Connection
from klondike_site.serving.file_cache import CachingChannel
from klondike_site.serving.http_protocol import BoundedRequest
from klondike_site.serving.ws_protocol import BoundedSocket

LARGEST_FRAME = 64 * 1024  # in either direction; our own limit on a client's message is far lower
_SECONDS_TO_FINISH = 5


class BoundedServer(Server):  # type: ignore[misc]
    """Installs our classes, on a socket that worker processes can share."""

    def __init__(self, application: Any, listener: socket.socket) -> None:
        super().__init__(
            application,
            endpoints=["adopted"],
            ready_callable=lambda: self._adopt(listener),
            verbosity=0,
            websocket_max_message_size=LARGEST_FRAME,
            websocket_max_frame_size=LARGEST_FRAME,
            websocket_handshake_timeout=20,
        )
        self.endpoints: list[str] = []  # Daphne requires an endpoint, but can adopt only IPv4

    def _adopt(self, listener: socket.socket) -> None:
        build_channel = self.http_factory.buildProtocol

        def build_bounded_channel(address: Any) -> Any:
            channel = build_channel(address)
            channel.requestFactory = BoundedRequest
            return channel

        self.http_factory.protocol = CachingChannel
        self.http_factory.buildProtocol = build_bounded_channel
        self.http_factory.log = lambda request: None  # Twisted would format a line for no log
        self.ws_factory.protocol = BoundedSocket
        # Autobahn rounds its default of 1 s down to the clock's second, which may leave no time.
        self.ws_factory.closeHandshakeTimeout = CLOSE_GRACE_SECONDS
        self.port = reactor.adoptStreamPort(listener.fileno(), listener.family, self.http_factory)
        self.port.transport = Connection
        listener.close()

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if isinstance(protocol, BoundedRequest):
            await protocol.wait_for_reader()
            await protocol.wait_if_pipelined()
        await super().handle_reply(protocol, message)

    def kill_all_applications(self) -> Deferred[None]:
        """On SIGTERM or Ctrl+C Daphne would cancel requests under way. This lets them finish."""
        return Deferred.fromFuture(asyncio.ensure_future(self._drain()))

    async def _drain(self) -> None:
        self.port.stopListening()
        gate.close()
        running = []
        for protocol, details in list(self.connections.items()):
            if isinstance(protocol, BoundedSocket):
                protocol.close_for_restart()
            if task := details.get("application_instance"):
                running.append(task)
        if running:
            await asyncio.wait(running, timeout=_SECONDS_TO_FINISH)
        for task in running:
            task.cancel()
        await asyncio.sleep(0.05)  # for the last answers to be written
