"""Tunes the process, and runs Daphne on a socket that is already listening."""

import asyncio
import contextlib
import resource
import socket
import sys
from typing import Any

from daphne.server import reactor

from games.common.runtime import runtime
from klondike_site.serving.allocator import return_large_blocks
from klondike_site.serving.garbage import collect_regularly
from klondike_site.serving.protocols import BoundedServer

# A move needs the GIL a dozen times, and each time it may wait this long for a busy thread.
_SWITCH_SECONDS = 0.001


def run(application: Any, listener: socket.socket) -> None:
    # Small frames must leave at once. Accepted sockets inherit this from the listener.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setblocking(False)
    with contextlib.suppress(ValueError):  # a socket is an open file, and 1,024 is a usual default
        _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 2**17), most_files))
    return_large_blocks()
    sys.setswitchinterval(_SWITCH_SECONDS)
    server = BoundedServer(application, listener)
    reactor.callLater(0, asyncio.ensure_future, collect_regularly(lambda: len(server.connections)))
    server.run()
    runtime.stop()


def stop() -> None:
    """From any thread."""
    reactor.callFromThread(reactor.stop)
