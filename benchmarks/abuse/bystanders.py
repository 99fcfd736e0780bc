"""Those who must not notice: players who make moves, and a visitor who opens pages.

They run in a process of their own, so that the flooding client does not delay their clocks."""

import asyncio
import gc
import itertools
import multiprocessing
from collections import Counter
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from multiprocessing.connection import Connection as Pipe
from time import monotonic
from typing import Any

from benchmarks.abuse.wire import Connection, Request, as_json, frame

PLAYERS = 50
BETWEEN_MOVES, BETWEEN_PAGES = 0.5, 0.2  # seconds

_PLAYERS_ADDRESS, _VISITORS_ADDRESS = "127.0.0.2", "127.0.0.3"
_PAGES = ("/", "/daily/", "/leaderboards/", "/race/", "/rules/")

Seat = tuple[str, dict[str, str]]  # the path of a game's socket, and its player's headers


@dataclass
class Waits:
    """In seconds."""

    acks: list[float] = field(default_factory=list)
    pages: list[float] = field(default_factory=list)
    failures: Counter[str] = field(default_factory=Counter)


@dataclass
class Bystanders:
    _pipe: Pipe

    def take(self) -> Waits:
        """Those since the last call, once all that had begun by now are over."""
        self._pipe.send(None)
        waits: Waits = self._pipe.recv()
        return waits


@contextmanager
def bystanders(port: int, seats: list[Seat]) -> Iterator[Bystanders]:
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(target=_run, args=(port, seats, theirs))
    process.start()
    theirs.close()
    try:
        ours.recv()
        yield Bystanders(ours)
    finally:
        process.kill()


def _run(port: int, seats: list[Seat], pipe: Pipe) -> None:
    gc.disable()  # its own pauses would count against the server
    asyncio.run(_Crowd(port).run(seats, pipe))


class _Crowd:
    def __init__(self, port: int) -> None:
        self._port, self._waits = port, Waits()
        self._under_way: set[asyncio.Future[Any]] = set()

    async def run(self, seats: list[Seat], pipe: Pipe) -> None:
        tables = [await self._sit(*seat) for seat in seats]
        asked = asyncio.Event()
        asyncio.get_running_loop().add_reader(pipe, asked.set)
        async with asyncio.TaskGroup() as group:
            for index, table in enumerate(tables):
                group.create_task(self._play(table, monotonic() + index / PLAYERS * BETWEEN_MOVES))
            group.create_task(self._browse())
            pipe.send(None)
            while await asked.wait():
                asked.clear()
                if pipe.poll():
                    pipe.recv()
                    waits, self._waits = self._waits, Waits()
                    await asyncio.gather(*self._under_way)
                    pipe.send(waits)

    async def _sit(self, path: str, headers: dict[str, str]) -> Connection:
        table = await Connection.open(self._port, _PLAYERS_ADDRESS)
        first = await table.upgrade(path, headers)
        assert first["type"] == "state", first
        return table

    async def _play(self, table: Connection, phase: float) -> None:
        """Each keeps to a phase of its own, so that moves stay evenly spread after a stall."""
        seq = 1
        while True:
            await asyncio.sleep((phase - monotonic()) % BETWEEN_MOVES)
            waits = self._waits
            table.writer.write(frame(as_json({"type": "move", "seq": seq, "move": "D"})))
            answer = await self._timed(waits.acks, table.message())
            if answer["type"] == "ack":
                seq += 1
            else:
                waits.failures[f"move {answer.get('code')}"] += 1

    async def _browse(self) -> None:
        with await Connection.open(self._port, _VISITORS_ADDRESS) as link:
            for path in itertools.cycle(_PAGES):
                waits, request = self._waits, Request("GET", path, {"Accept": "text/html"})
                status, _ = await self._timed(waits.pages, link.ask(request))
                if status != 200:
                    waits.failures[f"page {status}"] += 1
                await asyncio.sleep(BETWEEN_PAGES)

    async def _timed(self, samples: list[float], answer: Awaitable[Any]) -> Any:
        started, done = monotonic(), asyncio.get_running_loop().create_future()
        self._under_way.add(done)
        result = await answer
        samples.append(monotonic() - started)
        self._under_way.remove(done)
        done.set_result(None)
        return result
