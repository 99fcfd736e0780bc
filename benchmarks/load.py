"""Loads one process on SQLite or, with --postgres, two on PostgreSQL and Redis. With --uvicorn,
that serves both the site and the yardsticks."""

import argparse
import asyncio
import gc
import resource
import socket
import statistics
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from typing import Any

import psutil

from benchmarks.players import Crowd
from benchmarks.serving import Uvicorn, chosen_site
from tests.backends import free_port, wait_until

SOCKETS, PLAYERS, IDLE = 200, 1000, 5000
ROUNDS, FLAT_OUT_SECONDS, STEADY_SECONDS, MINUTES = 3, 10, 30, 5
RESULTS = 10_000  # on the board that the players read
MAKE_GUESTS = f"""
from accounts.services import create_guest, issue_token
from django.db import transaction
with transaction.atomic():
    print(*(issue_token(create_guest()) for _ in range({PLAYERS})))
"""


def megabytes(server: Any) -> str:
    parent = psutil.Process(server.process.pid)
    sizes = {each: each.memory_info().rss / 1e6 for each in [parent, *parent.children(True)]}
    solving = sum(
        size for each, size in sizes.items() if "games.common.workers.process" in each.cmdline()
    )
    return f"{sum(sizes.values()):.0f} MB, of which the solver {solving:.0f}"


def delays(crowd: Crowd, first: int = 0) -> str:
    ms = [1000 * each for each in statistics.quantiles(crowd.acks[first:], n=100)]
    return f"median {ms[49]:.0f} ms, p99 {ms[98]:.0f} ms"


@contextmanager
def yardsticks(server: Any) -> Iterator[int]:
    port = free_port()
    command = [sys.executable, "-m", "benchmarks.yardsticks", str(port)]
    command += ["--uvicorn"] if isinstance(server, Uvicorn) else []
    with subprocess.Popen(command, env=server.env) as process:
        try:
            wait_until(lambda: socket.create_connection(("127.0.0.1", port)), OSError).close()
            yield port
        finally:
            process.kill()


async def draws_a_second(server: Any, port: int, route: str, tokens: list[str]) -> float:
    site, crowd, seated = Crowd(server.port), Crowd(port), asyncio.Barrier(SOCKETS + 1)
    games = [(await site.call("POST", "games/", token), token) for token in tokens[:SOCKETS]]
    players = [crowd.repeat(f"{route}/{game['id']}", token, seated) for game, token in games]
    await crowd.run(players, seated, FLAT_OUT_SECONDS)
    return len(crowd.acks) / FLAT_OUT_SECONDS


async def whole_games_a_second(server: Any, tokens: list[str]) -> float:
    crowd, seated = Crowd(server.port), asyncio.Barrier(SOCKETS + 1)
    players = [crowd.play(token, seated, 0) for token in tokens[:SOCKETS]]
    await crowd.run(players, seated, FLAT_OUT_SECONDS)
    return len(crowd.acks) / FLAT_OUT_SECONDS


async def flat_out(server: Any, tokens: list[str]) -> None:
    """In alternating rounds, because a shared machine's speed drifts."""
    rounds = defaultdict(list)
    with yardsticks(server) as port:
        for _ in range(ROUNDS):
            rounds["textbook"].append(await draws_a_second(server, port, "textbook", tokens))
            rounds["draws alone"].append(await draws_a_second(server, server.port, "games", tokens))
            rounds["echo"].append(await draws_a_second(server, port, "echo", tokens))
            rounds["whole games"].append(await whole_games_a_second(server, tokens))
    print(f"moves a second over {SOCKETS} sockets, the median of {ROUNDS} rounds:")
    echo, textbook = (statistics.median(rounds[name]) for name in ("echo", "textbook"))
    for name, rates in rounds.items():
        rate, spread = statistics.median(rates), f"{min(rates):.0f} to {max(rates):.0f}"
        ratios = f"{rate / echo:.2f} of echo, {rate / textbook:.1f} × textbook"
        print(f"  {name}: {rate:.0f} ({spread}); {ratios}")


async def steady(server: Any, tokens: list[str]) -> None:
    crowd, seated, minutes = Crowd(server.port), asyncio.Barrier(PLAYERS + 2), []

    async def weigh() -> None:
        await seated.wait()
        first = 0
        while True:
            await asyncio.sleep(59)
            minutes.append(f"{delays(crowd, first)}; {megabytes(server)}")
            first = len(crowd.acks)

    players = [crowd.play(token, seated, 1) for token in tokens]
    await crowd.run([*players, weigh()], seated, 60 * MINUTES)
    print(f"{PLAYERS} players at a move a second for {MINUTES} minutes: {delays(crowd)}")
    print(f"  {len(crowd.acks)} moves, {crowd.games} new games", *minutes, sep="\n  ")


async def hints(server: Any, tokens: list[str]) -> None:
    crowd, seated = Crowd(server.port), asyncio.Barrier(PLAYERS + 1)
    players = [crowd.play(token, seated, 1) for token in tokens]
    await crowd.run([*players, crowd.ask_for_hints(tokens[0])], seated, STEADY_SECONDS)
    print(f"{PLAYERS} players and {crowd.hints} hints: {delays(crowd)}; {megabytes(server)}")


async def long_game(server: Any, tokens: list[str]) -> None:
    crowd = Crowd(server.port)
    game = await crowd.call("POST", "games/", tokens[0])
    async with crowd.socket(f"games/{game['id']}", tokens[0]) as table:
        for seq in range(1, 2101):
            await crowd.move(table, seq, "D")
    early, late = (1000 * statistics.median(crowd.acks[at : at + 100]) for at in (20, 2000))
    print(f"one move: {early:.2f} ms from entry 20, {late:.2f} ms from entry 2,000")


async def idle(server: Any, tokens: list[str]) -> None:
    crowd = Crowd(server.port)
    games = await asyncio.gather(*(crowd.call("POST", "games/", token) for token in tokens))
    async with AsyncExitStack() as held:
        paths = [(f"games/{game['id']}", token) for game, token in zip(games, tokens, strict=True)]
        opening = (
            held.enter_async_context(crowd.socket(*path)) for path in paths * (IDLE // PLAYERS)
        )
        sockets = await asyncio.gather(*opening)
        await asyncio.sleep(30)  # past the server's pings
        await asyncio.gather(*await asyncio.gather(*(each.ping() for each in sockets)))
        print(f"{len(sockets)} idle sockets all answer a ping after 30 s; {megabytes(server)}")


async def flood(server: Any, tokens: list[str]) -> None:
    """With the rate limits off, so that only the bounds on buffers hold the flooders back."""
    for flooders in (0, 10):
        crowd, seated = Crowd(server.port), asyncio.Barrier(SOCKETS + 1)
        players = [crowd.play(token, seated, 1) for token in tokens[:SOCKETS]]
        players += [crowd.flood(token) for token in tokens[SOCKETS : SOCKETS + flooders]]
        await crowd.run(players, seated, STEADY_SECONDS)
        print(f"{SOCKETS} players and {flooders} flooders: {delays(crowd)}; {megabytes(server)}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (flat_out, long_game, steady, hints, idle, flood)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--uvicorn", action="store_true")
    parser.add_argument("--only", choices=parts, nargs="+", default=list(parts))
    asked = parser.parse_args()
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (2 * IDLE, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    gc.disable()  # the players' own pauses would count against the server
    with chosen_site(asked.postgres, KLONDIKE_SPARE_DEALS="0") as (running, flags):
        guests = running.shell(MAKE_GUESTS).split()
        running.shell(f"from benchmarks.bursts.stage import full_boards; full_boards({RESULTS})")
        running.stop()
        site = Uvicorn(running.folder, **running.env) if asked.uvicorn else running
        for name in asked.only:
            # Started afresh, so that no part is charged with the memory of the one before.
            with site.running(*flags):
                site.guest().new_game(deal="winnable", max_recycles=9)
                asyncio.run(parts[name](site, guests))
        running.start(*flags)
