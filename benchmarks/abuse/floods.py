"""The worst that one caller can repeat. Each flood has its own address, and its own guests."""

import asyncio
from collections import Counter
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

from django.templatetags.static import static

from accounts.services import create_guest
from benchmarks.abuse.bystanders import Seat
from benchmarks.abuse.callers import open_game, seated_guest, token_of
from benchmarks.abuse.watching import Answers
from benchmarks.abuse.wire import DROPPED, Connection, Request, as_json, frame, fresh_address
from benchmarks.bursts.stage import long_game
from games.common.socket_limits import SOCKETS_A_PLAYER
from games.play.services.moves import LONGEST_LOG

FEW, MANY = 8, 1000  # connections
AHEAD = 50  # requests or messages that a connection sends before it reads their answers

_BOGUS_MOVE = {"type": "move", "seq": 1, "move": "U"}  # there is nothing to undo

Step = Callable[[Connection, Answers], Coroutine[Any, Any, None]]


@dataclass
class Flood:
    steps: list[Step]  # one for each connection
    address: str = field(default_factory=fresh_address)

    async def run(self, port: int, seconds: float) -> Answers:
        answers: Answers = Counter()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds), asyncio.TaskGroup() as group:
                for step in self.steps:
                    group.create_task(self._keep_on(port, step, answers))
        return answers

    async def _keep_on(self, port: int, step: Step, answers: Answers) -> None:
        """It ignores Retry-After, and comes back at once when it is dropped."""
        while True:
            try:
                with await Connection.open(port, self.address) as link:
                    await step(link, answers)
            except DROPPED:
                answers["dropped"] += 1


def _repeating(request: Request, connections: int = FEW, ahead: int = 1) -> Flood:
    async def step(link: Connection, answers: Answers) -> None:
        while True:
            await link.send(request.data * ahead)
            for _ in range(ahead):
                answers[(await link.response())[0]] += 1

    return Flood([step] * connections)


async def _bogus_messages(seat: Seat, ahead: int, link: Connection, answers: Answers) -> None:
    data, message = frame(as_json(_BOGUS_MOVE)) * ahead, await link.upgrade(*seat)
    if message["type"] == "error":
        answers[message["code"]] += 1
        return
    while True:
        await link.send(data)
        for _ in range(ahead):
            message = await link.message()
            answers[message.get("code", message["type"])] += 1


@cache
def _long_game() -> str:
    return long_game(LONGEST_LOG)


def empty_lists() -> Flood:
    return _repeating(Request("POST", "/api/v1/deals/", body=as_json({"deck": [[]] * 349_000})))


def again() -> Flood:
    body = as_json({"again": _long_game(), "from_seq": LONGEST_LOG - 1})
    return _repeating(Request("POST", "/api/v1/games/", token_of(create_guest()), body))


def schema() -> Flood:
    return _repeating(Request("GET", "/api/schema/"))


def long_deck() -> Flood:
    return _repeating(Request("POST", "/api/v1/deals/", body=as_json({"deck": "deck\n" * 4000})))


def replay_page() -> Flood:
    return _repeating(Request("GET", f"/replays/{_long_game()}/", {"Accept": "text/html"}))


def replay_api() -> Flood:
    return _repeating(Request("GET", f"/api/v1/games/{_long_game()}/replay/"))


def healthz() -> Flood:
    return _repeating(Request("GET", "/healthz"), MANY)


def files_ahead() -> Flood:
    return _repeating(Request("GET", static("img/icon.svg")), MANY, AHEAD)


def moves_no_login() -> Flood:
    return _repeating(Request("POST", "/api/v1/games/0/moves/", body=as_json(_BOGUS_MOVE)), MANY)


def moves(ahead: int = 1) -> Flood:
    game = open_game(create_guest())
    path = f"/api/v1/games/{game.public_id}/moves/"
    request = Request("POST", path, token_of(game.player), as_json(_BOGUS_MOVE))
    return _repeating(request, MANY, ahead)


def moves_ahead() -> Flood:
    return moves(AHEAD)


def socket_moves(ahead: int = 1) -> Flood:
    """With as few guests as may hold that many sockets."""
    seats = [seated_guest() for _ in range(0, MANY, SOCKETS_A_PLAYER)]
    return Flood([partial(_bogus_messages, seats[at % len(seats)], ahead) for at in range(MANY)])


def socket_moves_ahead() -> Flood:
    return socket_moves(AHEAD)


FLOODS: list[Callable[[], Flood]] = [
    empty_lists,
    again,
    schema,
    long_deck,
    replay_page,
    replay_api,
    healthz,
    files_ahead,
    moves_no_login,
    moves,
    moves_ahead,
    socket_moves,
    socket_moves_ahead,
]
