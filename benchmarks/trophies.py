"""How long a veteran waits for their trophies, and what 50 other players' moves wait meanwhile.

Nothing is stored, so the first request after an upgrade is like the first after any start. Each
history is a costly one: its wins undo and take a second pass, so all their logs have to be read.
"""

import secrets
import sys
from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from time import monotonic
from typing import Any

from django.utils import timezone

from benchmarks.abuse.harness import new_server, report, watched
from benchmarks.abuse.watching import Answers, Result, Watcher
from benchmarks.abuse.wire import Connection, Request, fresh_address
from tests.decks import EASY, OFFLINE_WIN

HISTORIES = (10_000, 100_000)


def main() -> str | None:
    with new_server() as server:
        server.run("migrate").check_returncode()
        from accounts.models import Player

        veterans = {count: Player.objects.create_user(f"veteran{count}") for count in HISTORIES}
        for count, player in veterans.items():
            _add_games(player, count)
        with watched(server) as watcher:
            cases = (_cases(watcher, server.port, *each) for each in veterans.items())
            return report(result for each in cases for result in each)


def _cases(watcher: Watcher, port: int, count: int, player: Any) -> Iterator[Result]:
    from benchmarks.abuse.callers import token_of

    headers = token_of(player)

    def watch(name: str, route: str) -> Result:
        request = Request("GET", f"/api/v1/{route}", headers)
        return watcher.watch(f"{count:,} games, {name}", _timed(port, request))

    yield watch("the first request for trophies", "trophies/")
    yield watch("the next", "trophies/")
    [win] = _add_games(player, 1)
    yield watch("the news of one more win", f"games/{win.public_id}/news/")


async def _timed(port: int, request: Request) -> Answers:
    with await Connection.open(port, fresh_address()) as link:
        started = monotonic()
        status, _ = await link.ask(request)
    return Counter([f"{status} in {1000 * (monotonic() - started):.0f} ms"])


def _add_games(player: Any, count: int) -> list[Any]:
    """Ten minutes apart and up to now, with a loss for each win. Only their rows are plausible."""
    from games.models import Game, PackedLog
    from games.play.rules.packing import pack

    moves = [*OFFLINE_WIN[:-1], "U", "A"]
    log = pack([(seq, move, 2000 * seq) for seq, move in enumerate(moves, 1)], len(moves))
    fields = {"draw": 1, "scoring": "standard", "rules_version": 1, "source": "winnable"}
    result = {"seq": len(moves), "moves": 130, "score": 600, "home": 52, "ms": 300_000}
    games = Game.objects.bulk_create(
        Game(
            player=player,
            deck=EASY[:-20] + secrets.token_hex(10),
            status="lost" if back % 2 else "won",
            ended_at=timezone.now() - timedelta(minutes=10 * back),
            **fields,
            **result,
        )
        for back in reversed(range(count))
    )
    PackedLog.objects.bulk_create(PackedLog(game=game, entries=log or b"") for game in games)
    return games


if __name__ == "__main__":
    sys.exit(main())
