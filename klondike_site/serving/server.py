"""Tunes the process, and runs Daphne on a socket that is already listening."""

import asyncio
import contextlib
import resource
import socket
from typing import Any

from daphne.server import reactor

from games.common.runtime import runtime
from klondike_site.serving.garbage import collect_in_steps
from klondike_site.serving.protocols import BoundedServer

_QUIET_CONNECTIONS = 20


def run(application: Any, listener: socket.socket) -> None:
    # Small frames must leave at once. Accepted sockets inherit this from the listener.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setblocking(False)
    with contextlib.suppress(ValueError):  # a socket is an open file, and 1,024 is a usual default
        _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 2**17), most_files))
    server = BoundedServer(application, listener)
    collector = collect_in_steps(is_quiet=lambda: len(server.connections) < _QUIET_CONNECTIONS)
    reactor.callLater(0, asyncio.ensure_future, collector)
    server.run()
    runtime.stop()


def stop() -> None:
    """From any thread."""
    reactor.callFromThread(reactor.stop)
