"""Tunes the process, and runs Daphne on a socket that is already listening."""

import contextlib
import gc
import resource
import socket
from typing import Any

from daphne.server import reactor

from games.runtime import runtime
from klondike_site.serving.protocols import BoundedServer

Site = BoundedServer  # release 0.1.0's name


def run(application: Any, listener: socket.socket) -> None:
    # Small frames must leave at once. Accepted sockets inherit this from the listener.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setblocking(False)
    with contextlib.suppress(ValueError):  # a socket is an open file, and 1,024 is a usual default
        _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 2**17), most_files))
    # What is loaded by now lives for ever, and open games hold many objects for a long time.
    # A full collection pauses every player, so those are made rare, and the others kept short.
    gc.freeze()
    gc.set_threshold(2000, 2, 100)
    BoundedServer(application, listener).run()
    runtime.stop()


def stop() -> None:
    """From any thread."""
    reactor.callFromThread(reactor.stop)
