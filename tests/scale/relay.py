"""A TCP relay on loopback that can go silent, as a host does when its cable is pulled."""

import ctypes
import select
import socket
import struct
import threading
from contextlib import contextmanager, suppress

# Linux runs a socket's filter before TCP sees a packet, so nothing is acknowledged or refused.
SO_ATTACH_FILTER, SO_DETACH_FILTER = 26, 27
DROP_ALL = ctypes.create_string_buffer(struct.pack("HBBI", 6, 0, 0, 0))  # BPF for "return 0"


class Relay:
    def __init__(self, to_port):
        self.to_port = to_port
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.peers, self.callers = {}, {self.listener}
        self.lock, self.closing = threading.Lock(), threading.Event()
        self.thread = threading.Thread(target=self.run)
        self.thread.start()

    def close(self):
        self.closing.set()
        self.thread.join()
        for each in (self.listener, *self.peers):
            each.close()

    @contextmanager
    def silence(self):
        with self.lock:
            program = struct.pack("HP", 1, ctypes.addressof(DROP_ALL))
            for each in self.callers:
                each.setsockopt(socket.SOL_SOCKET, SO_ATTACH_FILTER, program)
            try:
                yield
            finally:
                for each in self.callers:
                    each.setsockopt(socket.SOL_SOCKET, SO_DETACH_FILTER, 0)

    def run(self):
        while not self.closing.is_set():
            select.select([self.listener, *self.peers], [], [], 0.1)
            with self.lock:
                self.step()

    def step(self):
        for ready in select.select([self.listener, *self.peers], [], [], 0)[0]:
            if ready is self.listener:
                caller = self.listener.accept()[0]
                callee = socket.create_connection(("127.0.0.1", self.to_port))
                self.callers.add(caller)
                self.peers |= {caller: callee, callee: caller}
            elif ready in self.peers:
                with suppress(ConnectionError):
                    if data := ready.recv(65536):
                        self.peers[ready].sendall(data)
                        continue
                self.hang_up(ready)

    def hang_up(self, one):
        for each in (self.peers[one], one):
            del self.peers[each]
            self.callers.discard(each)
            each.close()
