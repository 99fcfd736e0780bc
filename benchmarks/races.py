"""Times how long a racer's move takes to show on a rival's race socket, over real sockets."""

import argparse
import asyncio
import contextlib
import json
import random
from time import perf_counter
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.serving import chosen_site, report

RACES = 100
SECONDS = 30
WATCHERS = 200


class Racer:
    """Only progress reaches a rival, and the clock is part of it, so each move is known there by
    its `ms`."""

    def __init__(self, client: Any, code: str) -> None:
        self.client, self.code = client, code
        self.sent: dict[int, float] = {}  # when each of our moves left, by its ms
        self.heard: list[tuple[int, float]] = []  # the rival's ms, and when we heard of it

    def open(self, path: str) -> connect:
        url = f"ws://127.0.0.1:{self.client.server.port}/ws/{path}/"
        return connect(url, additional_headers=self.client.authorization, open_timeout=60)

    async def run(self, everyone: asyncio.Barrier) -> None:
        async with self.open(f"races/{self.code}") as race:
            game = None
            while not game:
                game = json.loads(await race.recv())["race"]["game"]
            async with self.open(f"games/{game}") as table:
                seq = json.loads(await table.recv())["game"]["seq"]
                listening = asyncio.create_task(self.listen(race))
                await everyone.wait()
                await asyncio.sleep(1 + random.random())
                for number in range(seq + 1, seq + 1 + SECONDS):
                    started = perf_counter()
                    await table.send(json.dumps({"type": "move", "seq": number, "move": "D"}))
                    self.sent[json.loads(await table.recv())["game"]["ms"]] = started
                    await asyncio.sleep(started + 1 - perf_counter())
                await everyone.wait()
                listening.cancel()

    async def listen(self, socket: ClientConnection) -> None:
        async for text in socket:
            race = json.loads(text)["race"]
            [rival] = (player for player in race["players"] if player["seat"] != race["seat"])
            self.heard.append((rival["ms"], perf_counter()))

    def delays_to(self, rival: "Racer") -> list[float]:
        return [
            next(when for heard, when in rival.heard if heard >= ms) - sent
            for ms, sent in self.sent.items()
        ]


async def watch(server: Any, code: str) -> None:
    async with connect(f"ws://127.0.0.1:{server.port}/ws/races/{code}/", open_timeout=60) as socket:
        async for _ in socket:
            pass


async def measure(server: Any, pairs: list[tuple[Racer, Racer]], watchers: int) -> None:
    racers = [racer for pair in pairs for racer in pair]
    everyone = asyncio.Barrier(len(racers))
    watching = asyncio.gather(*(watch(server, racers[0].code) for _ in range(watchers)))
    async with asyncio.timeout(SECONDS + 120):
        await asyncio.gather(*(racer.run(everyone) for racer in racers))
    watching.cancel()
    with contextlib.suppress(asyncio.CancelledError):
        await watching
    delays = [one.delays_to(other) + other.delays_to(one) for one, other in pairs]
    report(f"all races, {watchers} watchers in the first", [d for each in delays for d in each])
    report("  the first race alone", delays[0])
    for racer in racers:
        racer.sent, racer.heard = {}, []


def start_race(server: Any) -> tuple[Racer, Racer]:
    host, rival = server.guest(), server.guest()
    code = host.post("races/").json()["code"]
    rival.post(f"races/{code}/join/").raise_for_status()
    host.post(f"races/{code}/start/").raise_for_status()
    return Racer(host, code), Racer(rival, code)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="two processes, with Redis")
    with chosen_site(parser.parse_args().postgres) as (site, _):
        started = [start_race(site) for _ in range(RACES)]
        for audience in (0, WATCHERS):
            asyncio.run(measure(site, started, audience))
