"""Connections take turns to be read (klondike_site/serving/connections.py)."""

import asyncio
import socket
from collections import defaultdict
from contextlib import ExitStack
from itertools import count

import pytest
from twisted.internet.asyncioreactor import AsyncioSelectorReactor
from twisted.internet.protocol import Protocol

from klondike_site.serving import connections
from tests.server import PATIENCE
from tests.site.gates import on_a_loop

CROWD, LONER = "192.0.2.1", "192.0.2.2"


class Wires(ExitStack):
    """Real connections, over pairs of sockets, and a record of their reads."""

    def __init__(self):
        super().__init__()
        self.reactor = AsyncioSelectorReactor(asyncio.get_running_loop())
        self.callback(self.reactor.waker.connectionLost, None)
        self.callback(self.reactor.removeReader, self.reactor.waker)
        self.order, self.received = [], defaultdict(bytes)

    def connect(self, data, address=CROWD, messages=None):
        """A connection whose client has sent this. With `messages`, it is a WebSocket's."""
        ours, theirs = map(self.enter_context, socket.socketpair())
        theirs.sendall(data)
        protocol = Protocol()
        connection = connections.Connection(ours, protocol, (address, 1), None, 0, self.reactor)
        self.callback(connection.stopReading)
        connection.messages = messages
        protocol.dataReceived = lambda data: self._record(connection, data)
        return connection

    def _record(self, connection, data):
        self.order.append(connection)
        self.received[connection] += data

    async def until_read(self, size):
        async with asyncio.timeout(PATIENCE):
            while sum(map(len, self.received.values())) < size:  # noqa: ASYNC110
                await asyncio.sleep(0)  # one round of the event loop


@pytest.fixture(autouse=True)
def ten_reads_a_round(monkeypatch):
    monkeypatch.setattr(connections, "_turns", connections._Turns())
    monkeypatch.setattr(connections, "thread_time", count(step=0.00031).__next__)


@on_a_loop
async def test_a_crowd_is_read_a_few_at_a_time_and_another_address_does_not_wait_for_it():
    with Wires() as wires:
        crowd = [wires.connect(b"?") for _ in range(100)]
        await wires.until_read(1)
        assert len(wires.order) <= 20
        loner = wires.connect(b"?", LONER)
        await wires.until_read(101)
    assert wires.received == dict.fromkeys([*crowd, loner], b"?")
    assert wires.order.index(loner) < 60


@on_a_loop
async def test_a_sockets_short_message_is_read_at_once_in_a_crowd():
    with Wires() as wires:
        for _ in range(100):
            wires.connect(b"?")
        player = wires.connect(b"?", messages=asyncio.Queue())
        await wires.until_read(1)
    assert player in wires.order
    assert len(wires.order) <= 20


@pytest.mark.parametrize("is_socket", [False, True])
@on_a_loop
async def test_messages_longer_than_one_read_arrive_whole(is_socket):
    message = bytes(range(250)) * 20
    with Wires() as wires:
        queue = asyncio.Queue() if is_socket else None
        crowd = [wires.connect(message, messages=queue) for _ in range(30)]
        await wires.until_read(30 * len(message))
    assert wires.received == dict.fromkeys(crowd, message)
    assert len(wires.order) > len(crowd)


@on_a_loop
async def test_a_connection_that_is_paused_while_it_waits_is_read_only_once_resumed():
    with Wires() as wires:
        crowd = [wires.connect(b"?") for _ in range(100)]
        await wires.until_read(1)
        paused = next(each for each in crowd if each not in wires.order)
        paused.pauseProducing()
        await wires.until_read(99)
        assert paused not in wires.order
        paused.resumeProducing()
        await wires.until_read(100)


@on_a_loop
async def test_a_socket_is_read_again_once_its_messages_are_handled():
    unhandled = asyncio.Queue()
    unhandled.put_nowait("move")
    with Wires() as wires:
        ahead, other = wires.connect(b"?", messages=unhandled), wires.connect(b"?")
        await wires.until_read(1)
        assert wires.order == [other]
        unhandled.get_nowait()
        await wires.until_read(2)
    assert wires.order == [other, ahead]
