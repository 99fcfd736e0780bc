"""Starts a tournament of 1,000 on one process, and times its deal, its standings and its moves."""

import argparse
import asyncio
import json
import random
import re
import statistics
import time
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from typing import Any

from websockets.asyncio.client import ClientConnection

from benchmarks.players import Crowd
from benchmarks.serving import running_site
from tests.decks import EASY, EASY_WIN

ENTRANTS = 1000
SECONDS, BREAK_SECONDS = 40, 15
_LEADERS_CLOCK = re.compile(rb'"latest":\{[^}]*"home":[1-9][^}]*"ms":(\d+)')
_STOCK = f"""
SpareDeal.objects.all().delete()
for _ in range(9):
    SpareDeal.objects.create(draw=1, scoring="standard", difficulty="easy", deck={EASY!r})
"""


class Round:
    """One entrant follows the winning line and leads, while the rest draw. The leader's clock is
    in the standings, so each of those moves is known there by its `ms`."""

    def __init__(self, crowd: Crowd, pause: float) -> None:
        self.crowd, self.pause = crowd, pause
        self.dealt: list[tuple[float, float]] = []  # when cards came, and when their clock started
        self.lead_moves: dict[int, float] = {}  # when each left, by its ms

    def note_deal(self, game: dict[str, Any]) -> None:
        self.dealt.append((time.time(), datetime.fromisoformat(game["clock_at"]).timestamp()))

    async def play(self, socket: ClientConnection, leads: bool) -> None:
        self.note_deal(json.loads(await socket.recv())["game"])
        stop_at = time.time() + SECONDS - 5
        await asyncio.sleep(random.random() * self.pause)
        for seq, move in enumerate(EASY_WIN[:-1] if leads else "D" * 999, 1):
            if (sent := time.time()) > stop_at:
                break
            if leads:
                await socket.send(json.dumps({"type": "move", "seq": seq, "move": move}))
                self.lead_moves[json.loads(await socket.recv())["game"]["ms"]] = sent
            else:
                await self.crowd.move(socket, seq, move)
            await asyncio.sleep(sent + self.pause - time.time())

    async def ask(self, route: str, token: str) -> None:
        self.note_deal(await self.crowd.call("POST", route, token))

    def report_deal(self, how: str, due: float) -> None:
        lost = [got - began for got, began in self.dealt]
        last = max(got for got, _ in self.dealt) - due
        print(f"{how}: all {len(self.dealt)} had their cards {last:.2f} s after the start")
        print(
            f"  clock gone by then: median {statistics.median(lost):.3f} s, worst {max(lost):.3f} s"
        )


async def watch(socket: ClientConnection, heard: list[tuple[int, float]]) -> None:
    while True:
        if found := _LEADERS_CLOCK.search(await socket.recv(decode=False)):
            heard.append((int(found[1]), time.time()))


async def next_start(crowd: Crowd, route: str, token: str) -> float:
    """It is known once the round has ended."""
    while True:
        if due := (await crowd.call("GET", route, token))["next_round_at"]:
            return datetime.fromisoformat(due).timestamp()
        await asyncio.sleep(0.1)


async def measure(port: int, pause: float, spectators: int) -> None:
    crowd = Crowd(port)
    made = (crowd.call("POST", "guests/", "") for _ in range(1 + ENTRANTS + spectators))
    organiser, *tokens = [guest["token"] for guest in await asyncio.gather(*made)]
    entrants = tokens[:ENTRANTS]
    plan = {"name": "Crowd", "format": "tournament", "rounds": 2, "seconds": SECONDS}
    plan |= {"break_seconds": BREAK_SECONDS, "allows_programs": True}

    def starting_in(seconds: int) -> dict[str, object]:
        return {**plan, "starts_at": datetime.fromtimestamp(time.time() + seconds, UTC).isoformat()}

    code = (await crowd.call("POST", "events/", organiser, starting_in(3600)))["code"]
    event = f"events/{code}"
    await asyncio.gather(*(crowd.call("POST", f"{event}/join/", token) for token in entrants))
    async with AsyncExitStack() as stack:

        async def open_all(path: str, callers: list[str]) -> list[ClientConnection]:
            opening = (stack.enter_async_context(crowd.socket(path, token)) for token in callers)
            return await asyncio.gather(*opening)

        # The three sockets that each entrant's page holds.
        await open_all("me", entrants)
        seats, feeds = await open_all(f"{event}/rounds/1", entrants), await open_all(event, tokens)
        heard: list[list[tuple[int, float]]] = [[] for _ in feeds]
        watching = asyncio.gather(*map(watch, feeds, heard))
        moved = await crowd.call("PUT", f"{event}/", organiser, starting_in(20))
        first = Round(crowd, pause)
        await asyncio.gather(*(first.play(seat, seat is seats[-1]) for seat in seats))
        first.report_deal("On sockets", datetime.fromisoformat(moved["starts_at"]).timestamp())

        opens = await next_start(crowd, f"{event}/", organiser)
        late = time.time() - first.dealt[0][1] - SECONDS
        print(f"  the round ended {late:.1f} s after its limit")
        delays = [
            next(when for shown, when in frames if shown >= ms) - sent
            for ms, sent in first.lead_moves.items()
            for frames in heard
        ]
        report(f"  a move to {len(feeds)} watchers", delays)
        report("  acks", crowd.acks)

        second = Round(Crowd(port, connecting=asyncio.Semaphore(100)), pause)
        await asyncio.sleep(opens - time.time())
        await asyncio.gather(*(second.ask(f"{event}/rounds/2/games/", t) for t in entrants))
        second.report_deal("By REST", opens)
        watching.cancel()
        await asyncio.gather(watching, return_exceptions=True)


def report(name: str, seconds: list[float]) -> None:
    ms = statistics.quantiles([1000 * each for each in seconds], n=100, method="inclusive")
    figures = f"median {ms[49]:.0f} ms, p99 {ms[98]:.0f} ms, worst {1000 * max(seconds):.0f} ms"
    print(f"{name}: n={len(seconds)}, {figures}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pause", type=float, default=2, help="seconds between a player's moves")
    parser.add_argument("--spectators", type=int, default=0, help="watchers besides the entrants")
    asked = parser.parse_args()
    with running_site(KLONDIKE_SPARE_DEALS="0") as site:
        site.shell(_STOCK)
        asyncio.run(asyncio.wait_for(measure(site.port, asked.pause, asked.spectators), 600))
        print(site.log.read_text(), end="")
