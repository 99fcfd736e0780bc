"""Bulk data: its speed, its peak memory at two sizes, and what it costs players who are moving."""

import asyncio
import gc
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from time import perf_counter
from typing import Any

import psutil

from benchmarks.load import MAKE_GUESTS, delays
from benchmarks.players import Crowd
from benchmarks.serving import chosen_site

SIZES = (1_000, 10_000)
PLAYERS, SECONDS, ROUNDS = 200, 20, 2
ROUTE = "/api/v1/players/ann/games/"
# Ann plays the referee's games, and those are then copied.
_FILL = """
from itertools import cycle, islice
from accounts.models import Player
from django.db import transaction
from django.test import Client
from games.engine import parse_deck
from games.models.game import new_public_id
from games.play.services import deals, endings
from games.solo.services import start_solo_game
from tests import factories, reference
ann = Player.objects.get(username="ann")
for each in [] if ann.games.exists() else reference.GAMES:
    rules = reference.start_of(each).rules
    game = start_solo_game(ann, rules, deals.typed_deal(each["deck"]))
    endings.resign(factories.play(game, reference.accepted_moves(each)))
originals = PackedLog.objects.filter(game__player=ann).order_by("pk")[: len(reference.GAMES)]
with transaction.atomic():
    for log in islice(cycle(originals.select_related("game")), {size} - ann.games.count()):
        game = log.game.copy()
        game.pk, game.public_id = None, new_public_id()
        game.save()
        PackedLog.objects.create(game=game, entries=log.entries)
(client := Client()).force_login(ann)
print(client.session.session_key, sum(ann.games.values_list("seq", flat=True)) // {size})
"""
# In a process of its own, so that it does not hold up the players that are being timed.
_FETCH = """
import sys
from urllib.request import ProxyHandler, Request, build_opener
request = Request(sys.argv[1], headers={"Cookie": f"klondike_session={sys.argv[2]}"})
answer, lines = build_opener(ProxyHandler({})).open(request), 0
while chunk := answer.read(65536):
    lines += chunk.count(b"\\n")
    print(lines, flush=True)
"""


def peak_megabytes(pid: int) -> float:
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    assert found
    return int(found[1]) / 1024


def fetching(server: Any, path: str, session: str) -> list[str]:
    return [sys.executable, "-c", _FETCH, server.url + path, session]


def time_the_command(server: Any) -> None:
    started = perf_counter()
    process = subprocess.Popen(server.command("export"), env=server.env, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    print(f"  klondike export: {perf_counter() - started:.1f} s, {usage.ru_maxrss / 1024:.1f} MB")


def time_a_download(server: Any, path: str, session: str, size: int) -> None:
    with server.running():  # afresh, since a peak never falls
        started = perf_counter()
        assert int(subprocess.check_output(fetching(server, path, session)).split()[-1]) >= size
        took, peak = perf_counter() - started, peak_megabytes(server.process.pid)
        children = psutil.Process(server.process.pid).children()
        [worker] = [each.pid for each in children if "general_process" in str(each.cmdline())]
        print(f"  {path}: {took:.1f} s, {peak:.1f} MB and a worker of {peak_megabytes(worker):.1f}")


@contextmanager
def downloading(server: Any, count: int, lines: list[int]) -> Iterator[None]:
    with ExitStack() as stack:
        command = fetching(server, ROUTE, "")
        clients = [
            stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
            for _ in range(count)
        ]
        yield
        for client in clients:
            client.kill()
            lines.append(int(client.communicate()[0].split()[-1]))


async def time_moves(server: Any, tokens: list[str], downloads: int) -> None:
    crowd, seated, lines = Crowd(server.port), asyncio.Barrier(PLAYERS + 2), list[int]()

    async def download() -> None:
        await seated.wait()
        with downloading(server, downloads, lines):
            await asyncio.sleep(1)  # while the clients start, on the same cores
            crowd.acks.clear()
            await asyncio.sleep(SECONDS - 1)
            acks = delays(crowd)
        print(f"  {downloads} downloads: {acks}; {sum(lines) / SECONDS:.0f} games a second")

    players = [crowd.play(token, seated, 1) for token in tokens[:PLAYERS]]
    await crowd.run([*players, download()], seated, SECONDS + 1)


if __name__ == "__main__":
    gc.disable()  # the players' own pauses would count against the server
    with chosen_site(False, KLONDIKE_SPARE_DEALS="0") as (site, _):
        site.account("ann")
        site.guest().new_game(deal="winnable")  # so that the solver has compiled
        site.stop()
        for games in SIZES:
            key, entries = site.shell(_FILL.format(size=games)).split()
            print(f"{games} games of {entries} entries on average, with the peak memory:")
            time_the_command(site)
            for address in (ROUTE, "/accounts/download/"):
                time_a_download(site, address, key, games)
        guests = site.shell(MAKE_GUESTS).split()
        site.start()
        print(f"Acks for {PLAYERS} players, at a move a second each:")
        for at_once in (0, 1, 8) * ROUNDS:
            asyncio.run(time_moves(site, guests, at_once))
