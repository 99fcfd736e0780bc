"""A crowd opens the largest league at once, by each route in turn, while others play.

Before each case the server's caches of the league are made stale, as they are after a restart.
It exits with 1 if anyone waits 0.5 s or is refused, or if others notice.
"""

import argparse
import asyncio
import itertools
import json
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import AsyncExitStack
from time import monotonic
from typing import Any

from benchmarks.abuse.harness import new_server, report, watched
from benchmarks.abuse.watching import SLOWEST_PAGE, Answers, Result, Watcher
from benchmarks.abuse.wire import Connection, Request, as_json, frame, fresh_address

PLAYING = 30  # entrants, at a move a second each
ROUTES = {
    "page": "/events/{code}/",
    "socket": "/ws/events/{code}/",
    "API": "/api/v1/events/{code}/standings/",
    "wall": "/walls/{wall}/",
    "standings": "/events/{code}/standings/",
    "round": "/events/{code}/rounds/7/",
    "CSV": "/api/v1/events/{code}/standings.csv",
    "club": "/clubs/{club}/",
}
_CSRF = "a" * 32


def headers_of(session: str) -> dict[str, str]:
    return {"Cookie": f"klondike_session={session}; klondike_csrf={_CSRF}", "X-CSRFToken": _CSRF}


async def visit(port: int, path: str, session: str) -> tuple[object, float]:
    began = monotonic()
    with await Connection.open(port, fresh_address()) as link:
        if path.startswith("/ws/"):
            answer = (await link.upgrade(path, headers_of(session)))["type"]
        else:
            answer, _ = await link.ask(Request("GET", path, headers_of(session)))
    return answer, monotonic() - began


async def open_at_once(port: int, league: dict[str, Any], routes: list[str], size: int) -> Answers:
    """The organiser is among them."""
    paths = itertools.cycle(ROUTES[name].format(**league) for name in routes)
    visits = [visit(port, next(paths), session) for session in league["sessions"][:size]]
    answers, waits = zip(*await asyncio.gather(*visits), strict=True)
    league["slowest"] = max(waits)
    await asyncio.sleep(0.3)  # for the last of the others' acks
    return Counter(answers)


async def while_played(port: int, league: dict[str, Any], routes: list[str], size: int) -> Answers:
    """Some entrants play the open round, and watch the standings as their pages do."""

    async def play(session: str, delay: float) -> None:
        headers = headers_of(session) | {"Accept-Encoding": "identity"}
        feed, table = [stack.enter_context(await Connection.open(port, address)) for _ in range(2)]
        _, body = await table.ask(Request("POST", start, headers))
        await feed.upgrade(ROUTES["socket"].format(**league), headers)
        first = await table.upgrade(f"/ws/games/{json.loads(body)['id']}/", headers)
        await asyncio.sleep(delay)
        for seq in itertools.count(first["game"]["seq"] + 1):
            table.writer.write(frame(as_json({"type": "move", "seq": seq, "move": "D"})))
            await asyncio.sleep(1)

    address, start = fresh_address(), f"/api/v1/events/{league['code']}/rounds/60/games/"
    async with AsyncExitStack() as stack, asyncio.TaskGroup() as group:
        sessions = enumerate(league["sessions"][100 - PLAYING : 100])
        players = [group.create_task(play(each, index / PLAYING)) for index, each in sessions]
        await asyncio.sleep(3)
        answers = await open_at_once(port, league, routes, size)
        for each in players:
            each.cancel()
    return answers


def cases(watcher: Watcher, port: int, league: dict[str, Any], size: int) -> Iterator[Result]:
    from django.db.models import F
    from django.utils import timezone

    from games.models import Entrant, Event, Round, RoundPoints

    def case(name: str, routes: list[str], crowd: Any = open_at_once) -> Result:
        Round.objects.update(revision=F("revision") + 1)
        Event.objects.update(changed_at=timezone.now())
        result = watcher.watch(name, crowd(port, league, routes, size))
        result.name += f", slowest {1000 * league['slowest']:.0f} ms"
        if league["slowest"] > SLOWEST_PAGE or result.answers.keys() - {200, "event"}:
            result.waits.failures["visit"] += 1
        return result

    yield case("just after a restart, every route", list(ROUTES))
    yield from (case(name, [name]) for name in ROUTES)
    yield case("while the round is played, every route", list(ROUTES), while_played)
    Entrant.objects.filter(pk=Entrant.objects.latest("pk").pk).update(state="removed")
    RoundPoints.objects.filter(round__number=7).delete()
    yield case("after a removal and a void, every route", list(ROUTES))
    _finish()
    yield case("ended, every route", list(ROUTES))


def _finish() -> None:
    from django.utils import timezone

    from games.events.services.clock import advance
    from games.models import Event, Game, Round

    Game.objects.filter(round__number=60, status="playing").update(status="lost")
    Round.objects.filter(ended_at=None).update(closes_at=timezone.now())
    Event.objects.update(due_at=timezone.now())
    advance(Event.objects.get().pk)


def main() -> str | None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--crowd", type=int, default=30)
    parser.add_argument("--format", choices=["league", "tournament"], default="league")
    asked = parser.parse_args()
    with new_server() as server:
        from django.core.management import call_command

        from benchmarks.large_events import large_event

        call_command("migrate", verbosity=0)
        league = large_event(asked.format, in_club=True)
        with watched(server) as watcher:
            return report(cases(watcher, server.port, league, asked.crowd))


if __name__ == "__main__":
    sys.exit(main())
