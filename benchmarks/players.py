"""Players for the load benchmark. They replay the referee's games over real sockets."""

import asyncio
import json
import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from itertools import islice
from time import perf_counter
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from tests.reference import GAMES, accepted_moves

_SCRIPTS = [({"deck": game["deck"], **game["rules"]}, accepted_moves(game)) for game in GAMES]


@dataclass
class Crowd:
    port: int
    acks: list[float] = field(default_factory=list)  # seconds from each move to its answer
    games: int = 0
    hints: int = 0
    connecting: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(8))

    async def call(self, method: str, route: str, token: str, body: object = None) -> Any:
        """Plain HTTP/1.0, because a full client would take the CPU that the server needs."""
        data = json.dumps(body or {})
        head = f"Host: 127.0.0.1\r\nContent-Length: {len(data)}"
        head += f"\r\nAuthorization: Token {token}" if token else ""
        async with self.connecting:
            reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
            writer.write(f"{method} /api/v1/{route} HTTP/1.0\r\n{head}\r\n\r\n{data}".encode())
            answer = await reader.read()
            writer.close()
        assert answer[9:10] == b"2", answer
        return json.loads(answer.partition(b"\r\n\r\n")[2])

    @asynccontextmanager
    async def socket(self, path: str, token: str) -> AsyncIterator[ClientConnection]:
        async with self.connecting:
            socket = await connect(
                f"ws://127.0.0.1:{self.port}/ws/{path}/",
                additional_headers={"Authorization": f"Token {token}"},
                open_timeout=120,
                ping_interval=None,
                compression=None,
                proxy=None,
            )
            await socket.recv()
        try:
            yield socket
        finally:
            socket.transport.abort()

    async def move(self, socket: ClientConnection, seq: int, move: str) -> float:
        started = perf_counter()
        await socket.send(f'{{"type":"move","seq":{seq},"move":"{move}"}}')
        answer = await socket.recv(decode=False)
        assert b'"ack"' in answer[:16], answer
        self.acks.append(perf_counter() - started)
        return self.acks[-1]

    async def play(self, token: str, seated: asyncio.Barrier, pause: float) -> None:
        """Whole games, one after another, with a look at a leaderboard after each."""
        chance, is_first = random.Random(token), True
        while True:
            options, moves = chance.choice(_SCRIPTS)
            game = await self.call("POST", "games/", token, options)
            numbered_moves = enumerate(moves, 1)
            async with self.socket(f"games/{game['id']}", token) as socket:
                if is_first:  # the clock starts with everyone somewhere in mid-game
                    for seq, move in islice(numbered_moves, chance.randrange(len(moves))):
                        await self.move(socket, seq, move)
                    await seated.wait()
                    await asyncio.sleep(chance.random() * pause)
                for seq, move in numbered_moves:
                    took = await self.move(socket, seq, move)
                    if pause:
                        await asyncio.sleep(pause - took)
            await self.call("GET", "leaderboards/scores/", token)
            self.games, is_first = self.games + 1, False

    async def repeat(self, path: str, token: str, seated: asyncio.Barrier) -> None:
        async with self.socket(path, token) as socket:
            await seated.wait()
            for seq in range(1, 20_000):
                await self.move(socket, seq, "D")

    async def ask_for_hints(self, token: str) -> None:
        """Each on a new deal, so that each needs a search."""
        for number in range(1, 10_000):
            game = await self.call("POST", "games/", token, {"number": number, "draw": 3})
            await self.call("POST", f"games/{game['id']}/hint/", token)
            self.hints += 1
            await asyncio.sleep(0.25)

    async def flood(self, token: str) -> None:
        """Sends as fast as the server takes it, never reads, and comes back when dropped."""
        game = await self.call("POST", "games/", token)
        while True:
            with suppress(ConnectionClosed):
                async with self.socket(f"games/{game['id']}", token) as socket:
                    socket.transport.pause_reading()
                    while True:
                        await socket.send('{"type":"move","seq":1,"move":"D"}'.ljust(4000))
                        await asyncio.sleep(0)

    async def run(self, players: list[Any], seated: asyncio.Barrier, seconds: float) -> None:
        """Starts the clock once all are seated, and stops them when it runs out."""
        everyone = asyncio.gather(*players)
        sitting: asyncio.Future[Any] = asyncio.ensure_future(seated.wait())
        await asyncio.wait([everyone, sitting], timeout=600, return_when=asyncio.FIRST_COMPLETED)
        self.acks, self.hints = [], 0
        with suppress(TimeoutError):
            await asyncio.wait_for(everyone, seconds)
