"""The people in a burst, those who were playing already, and what they all went through."""

import asyncio
import json
import random
import secrets
import statistics
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import suppress
from time import monotonic
from typing import Any, Self

from websockets.asyncio.client import ClientConnection

from benchmarks.bursts.browser import DROPPED, Browser, FailedError


class Crowd:
    def __init__(self, server: Any, others: int, haste: float = 1) -> None:
        """With `haste`, they arrive that many times sooner."""
        self.server, self._haste = server, haste
        self.counts: Counter[str] = Counter()
        self.errors: list[str] = []
        self.seconds: dict[str, list[float]] = defaultdict(list)  # each figure's samples
        self._others = self.stage("in_mid_game", others)
        self._browsers: list[Browser] = []
        self._tasks: set[asyncio.Task[None]] = set()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for browser in self._browsers:
            browser.close()

    def stage(self, scene: str, *arguments: object) -> Any:
        code = f"from benchmarks.bursts.stage import {scene}; made = {scene}(*{arguments!r})"
        return json.loads(self.server.shell(f"import json; {code}; print(json.dumps(made))"))

    def browser(self, session: str | None = None) -> Browser:
        cookies = {"klondike_session": session, "klondike_csrf": secrets.token_hex(16)}
        self._browsers.append(Browser(self.server.port, self.counts, self._haste))
        self._browsers[-1].cookies.update(cookies if session else {})  # type: ignore[arg-type]
        return self._browsers[-1]

    async def seat_the_others(self) -> None:
        """From now on they make a move a second each."""
        for session, game in self._others:
            socket, frame = await self.browser(session).socket(f"/ws/games/{game}/")
            self.meanwhile(self.play(socket, frame["game"]["seq"], 1, "others' acks"))
        await asyncio.sleep(1)
        self.seconds.clear()

    def meanwhile(self, work: Coroutine[Any, Any, object]) -> None:
        self._tasks.add(asyncio.create_task(self.noting_errors(work)))

    async def arrive(self, visits: Sequence[Callable[[], Awaitable[object]]], over: float) -> None:
        """Starts the visits evenly over that many seconds, and waits for them all."""

        async def visit(index: int) -> None:
            await asyncio.sleep(index * over / self._haste / len(visits))
            began = monotonic()
            await visits[index]()
            self.seconds["wait"].append(monotonic() - began)

        await asyncio.gather(*(self.noting_errors(visit(i)) for i in range(len(visits))))
        settling = (self.noting_errors(browser.settle()) for browser in self._browsers)
        await asyncio.gather(asyncio.sleep(1), *settling)  # 1 s for the last of the others' acks

    async def play(
        self, socket: ClientConnection, seq: int, pause: float, figure: str, moves: int = 10_000
    ) -> None:
        await asyncio.sleep(random.random() * pause)
        for number in range(seq + 1, seq + 1 + moves):
            took = await self.move(socket, number, "D")
            self.seconds[figure].append(took)
            await asyncio.sleep(pause - took)

    async def move(self, socket: ClientConnection, seq: int, move: str) -> float:
        began = monotonic()
        await socket.send(f'{{"type":"move","seq":{seq},"move":"{move}"}}')
        while b'"ack"' not in (answer := await socket.recv(decode=False))[:16]:
            if b'"error"' in answer[:16]:
                raise FailedError(answer.decode())
        return monotonic() - began

    async def listen(self, socket: ClientConnection) -> None:
        with suppress(*DROPPED):
            while await socket.recv(decode=False):
                self.counts["frames pushed"] += 1

    def summary(self) -> str:
        counts = {"done": len(self.seconds["wait"]), "errors": len(self.errors), **self.counts}
        lines = [", ".join(f"{name} {count}" for name, count in counts.items())]
        for name, samples in self.seconds.items():
            cuts = statistics.quantiles(samples * 2, n=100, method="inclusive") if samples else []
            figures = [*cuts[49:50], *cuts[94:95], *cuts[98:], max(samples, default=0)]
            labelled = zip(("median", "p95", "p99", "worst"), figures, strict=False)
            lines.append(f"{name}: " + ", ".join(f"{at} {s * 1000:,.0f} ms" for at, s in labelled))
        return "\n  ".join([*lines, *self.errors[:3]])

    async def noting_errors(self, work: Awaitable[object]) -> None:
        try:
            await work
        except (FailedError, *DROPPED) as error:
            self.errors.append(repr(error))
