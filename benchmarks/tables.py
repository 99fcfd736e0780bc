"""Times how long a move at a shared table takes to reach the other players, over real sockets.

Each player holds the sockets that the page does, reads every frame, and plays by what they show.
"""

import argparse
import asyncio
import gc
import random
import resource
from bisect import bisect_left
from collections.abc import Callable
from contextlib import AsyncExitStack
from itertools import permutations
from time import perf_counter
from typing import Any

import psutil
from msgspec import json
from websockets.asyncio.client import ClientConnection

from benchmarks.players import Crowd
from benchmarks.serving import chosen_site, report
from games.engine.board import Column
from games.engine.cards import KING, RANK, SUIT, card_of

SEATS = 3
QUIET_BEFORE_PING = 10  # seconds, as in the page
# A guest and a deck for each seat. The decks are found first, since all the tables start at once.
PREPARE = """
from accounts.services import create_guest, issue_token
from django.db import transaction
from games.common.workers.jobs import find_deal
from games.engine import Rules
from games.play.services.winnable import spare_of
from games.solver.verdicts import Difficulty
decks = [find_deal(Rules(), [Difficulty.EASY], 60, False) for _ in range({count})]
SpareDeal.objects.bulk_create(spare_of(Rules(), found) for found in decks)
with transaction.atomic():
    print(*(issue_token(create_guest()) for _ in range({count})))
"""


def chosen_move(board: dict[str, Any], piles: list[str]) -> str:
    """Sends a card home, turns one up, or plays from the waste; or else draws."""
    columns = [Column(up=tuple(column["up"])) for column in board["tableau"]]
    wanted = {card_of(RANK[top] + 1, SUIT[top]) for top in piles if RANK[top] < KING}
    for card in [*board["waste"][-1:], *(column.up[-1] for column in columns if column.up)]:
        if RANK[card] == 1 or card in wanted:
            return f"{card}>F"
    covering = [column["up"][0] for column in board["tableau"] if column["down"]]
    for card in [*covering, *board["waste"][-1:]]:
        for number, column in enumerate(columns, 1):
            if column.takes(card):
                return f"{card}>{number}"
    return "D"


class Player:
    def __init__(self, crowd: Crowd, token: str, seat: int) -> None:
        self.crowd, self.token, self.seat = crowd, token, seat
        self.sent: dict[int, float] = {}  # when each accepted move left, by its seq
        self.heard: list[tuple[list[int], float]] = []  # every seat's seq, and when we saw them
        self.sent_home = self.beaten = 0
        self._piles: list[str] = []
        self._answers: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        self._game_id: asyncio.Future[str] = asyncio.Future()
        self._listeners: list[asyncio.Task[None]] = []

    async def open(self, held: AsyncExitStack, path: str, read: Callable[[Any], None]) -> Any:
        socket = await held.enter_async_context(self.crowd.socket(path, self.token))
        self._listeners.append(asyncio.create_task(_listen(socket, read)))
        held.callback(self._listeners[-1].cancel)
        return socket

    async def sit_down(self, held: AsyncExitStack, code: str) -> None:
        await self.open(held, "me", lambda frame: None)
        await self.open(held, f"races/{code}", self._see_race)
        await self.open(held, f"races/{code}/table", self._see_table)

    async def take_cards(self, held: AsyncExitStack) -> None:
        game = await self._game_id
        self._game = await self.crowd.call("GET", f"games/{game}/", self.token)
        self._socket = await self.open(held, f"games/{game}", self._see_game)

    def _see_race(self, frame: dict[str, Any]) -> None:
        if frame["race"]["game"] and not self._game_id.done():
            self._game_id.set_result(frame["race"]["game"])

    def _see_table(self, frame: dict[str, Any]) -> None:
        self._piles = frame["piles"]
        self.heard.append(([seat["seq"] for seat in frame["seats"]], perf_counter()))

    def _see_game(self, frame: dict[str, Any]) -> None:
        self._game = frame.get("game", self._game)
        if frame["type"] != "state":
            self._answers.put_nowait(frame)

    async def play(self, seconds: int) -> None:
        first = perf_counter() + random.random()
        for tick in range(seconds):
            await asyncio.sleep(first + tick - perf_counter())
            if self._game["status"] != "playing":
                return
            seq, move = self._game["seq"] + 1, chosen_move(self._game["board"], self._piles)
            started = perf_counter()
            await self._socket.send(f'{{"type":"move","seq":{seq},"move":"{move}"}}')
            if (await self._answers.get())["type"] == "ack":
                self.crowd.acks.append(perf_counter() - started)
                self.sent[seq] = started
                self.sent_home += move.endswith("F")
            else:
                self.beaten += 1

    def delays_to(self, other: "Player") -> list[float]:
        """Raises IndexError if a move never reached them."""
        seqs = [seqs[self.seat] for seqs, _ in other.heard]
        return [other.heard[bisect_left(seqs, seq)][1] - sent for seq, sent in self.sent.items()]


async def _listen(socket: ClientConnection, read: Callable[[Any], None]) -> None:
    heard_at = perf_counter()

    async def ping_when_quiet() -> None:
        while True:
            since = heard_at
            await asyncio.sleep(max(since + QUIET_BEFORE_PING - perf_counter(), 1))
            if heard_at == since:
                await socket.send('{"type":"ping"}')

    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(ping_when_quiet())
        while True:
            frame = json.decode(await socket.recv(decode=False))
            heard_at = perf_counter()
            if frame["type"] != "pong":
                read(frame)


async def lay_table(held: AsyncExitStack, crowd: Crowd, tokens: list[str]) -> list[Player]:
    options = {"format": "double", "draw": 1, "seconds": 900}
    code = (await crowd.call("POST", "races/", tokens[0], options))["code"]
    for token in tokens[1:]:
        await crowd.call("POST", f"races/{code}/join/", token)
    players = [Player(crowd, token, seat) for seat, token in enumerate(tokens)]
    for player in players:
        await player.sit_down(held, code)
    await crowd.call("POST", f"races/{code}/start/", tokens[0])
    for player in players:
        await player.take_cards(held)
    return players


def cpu_seconds(server: Any) -> float:
    parent = psutil.Process(server.process.pid)
    return float(sum(sum(each.cpu_times()[:2]) for each in [parent, *parent.children(True)]))


async def measure(server: Any, tokens: list[str], seconds: int) -> None:
    crowd = Crowd(server.port)
    async with asyncio.timeout(seconds + 240), AsyncExitStack() as held:
        groups = [tokens[first : first + SEATS] for first in range(0, len(tokens), SEATS)]
        tables = await asyncio.gather(*(lay_table(held, crowd, group) for group in groups))
        players = [player for table in tables for player in table]
        gc.disable()  # or the client's own pauses count as delay
        cpu_before = cpu_seconds(server)
        await asyncio.gather(*(player.play(seconds) for player in players))
        cpu = (cpu_seconds(server) - cpu_before) / seconds
        await asyncio.sleep(2)  # for the last frames
    pairs = [pair for table in tables for pair in permutations(table, 2)]
    home, beaten = sum(p.sent_home for p in players), sum(p.beaten for p in players)
    print(f"{len(tables)} tables of {SEATS}: {len(crowd.acks) / seconds:.0f} moves a second")
    print(f"{home} cards went home, {beaten} moves were refused; the server used {cpu:.2f} cores")
    report("until its player has the ack", crowd.acks)
    report("until another player has it", [d for one, other in pairs for d in one.delays_to(other)])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="two processes, with Redis")
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=90)
    arguments = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with chosen_site(arguments.postgres) as (site, _):
        guests = site.shell(PREPARE.format(count=SEATS * arguments.tables)).split()
        asyncio.run(measure(site, guests, arguments.seconds))
