"""Clients that ask for a large static file, and then hardly read."""

import socket
import time
from contextlib import ExitStack

import psutil

from tests.server import PATIENCE, largest_static_file


def memory_for_slow_readers(server, count, seconds):
    """How many bytes and threads the server has gained at most, while they trickle."""
    request = f"GET {largest_static_file(server)[0]} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode()
    process = psutil.Process(server.process.pid)
    before, threads = process.memory_info().rss, process.num_threads()
    with ExitStack() as stack:
        readers = [stack.enter_context(socket.socket()) for _ in range(count)]
        for reader in readers:
            # With loopback's huge packets, the system's buffers would take the whole file.
            reader.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1400)
            reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 8192)
            reader.settimeout(PATIENCE)
            reader.connect(("127.0.0.1", server.port))
            reader.sendall(request)
        assert {reader.recv(12) for reader in readers} == {b"HTTP/1.1 200"}
        most, until = process.memory_info().rss, time.monotonic() + seconds
        while time.monotonic() < until:
            assert all(reader.recv(8192) for reader in readers)
            most = max(most, process.memory_info().rss)
            time.sleep(0.05)
        return most - before, process.num_threads() - threads
