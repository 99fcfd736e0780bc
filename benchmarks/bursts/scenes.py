"""The bursts. Each takes its size as a share of the one that docs/performance.md gives."""

import asyncio
import json
import random
import secrets
from collections import defaultdict
from datetime import datetime
from functools import partial
from time import monotonic
from typing import Any

from websockets.asyncio.client import ClientConnection

from benchmarks.bursts.browser import Browser, FailedError
from benchmarks.bursts.crowd import Crowd
from tests.server import PASSWORD

API = "/api/v1"


async def daily(crowd: Crowd, share: float) -> None:
    """Half are accounts and half are new, and none has a file cached. Each keeps the live board
    open and plays on, and one in ten soon resigns, which changes the board."""
    size = round(1000 * share)
    sessions = crowd.stage("players", size // 2)

    async def visit(index: int) -> None:
        browser = crowd.browser(sessions[index // 2] if index % 2 else None)
        await browser.page("/daily/")
        browser.meanwhile(watch_board(browser, browser.delay_of_extras(0)))
        await browser.page("/daily/today/play/?draw=1")
        socket, frame = await _start(browser, "daily/today/games/", draw=1)
        now, since = map(datetime.fromisoformat, (frame["now"], frame["game"]["clock_at"]))
        crowd.seconds["clock lost"].append((now - since).total_seconds())
        crowd.meanwhile(play(socket, 3 if index % 10 == 1 else 10_000))

    async def watch_board(browser: Browser, delay: float) -> None:
        path = "/ws/leaderboards/daily/today/1/?html=true&rows=10&via_api=false"
        board, _ = await browser.socket(path, first_wait=delay)
        crowd.meanwhile(crowd.listen(board))

    async def play(socket: ClientConnection, moves: int) -> None:
        await crowd.play(socket, 0, 2, "their own acks", moves)
        await crowd.move(socket, moves + 1, "R")

    await crowd.seat_the_others()
    await crowd.arrive([partial(visit, index) for index in range(size)], over=20)


async def home(crowd: Crowd, share: float) -> None:
    """New visitors, each dealt the table's usual easy winnable game."""

    async def visit() -> None:
        socket, frame = await first_visit(crowd.browser())
        crowd.counts["random deals"] += frame["game"]["deal"]["source"] == "random"
        crowd.meanwhile(crowd.play(socket, 0, 2, "their own acks"))

    await crowd.seat_the_others()
    await crowd.arrive([visit] * round(500 * share), over=10)


async def office(crowd: Crowd, share: float) -> None:
    """200 first visits from one address. Unlike the other bursts, it has the rate limits on."""
    await home(crowd, 0.4 * share)


async def first_visit(browser: Browser) -> tuple[ClientConnection, Any]:
    await browser.page("/")
    seat = await _start(browser, "games/", deal="winnable", difficulty="easy", or_random=True)
    browser.meanwhile(browser.call("POST", "/preferences/", welcomed=True))  # they close the help
    return seat


async def restart(crowd: Crowd, share: float) -> None:
    """The wait runs from SIGTERM until the player has their game again and a move acknowledged."""
    seats = crowd.stage("in_mid_game", round(2000 * share))
    few = asyncio.Semaphore(20)

    async def sit(session: str, game: str) -> tuple[Browser, ClientConnection, Any]:
        async with few:
            browser = crowd.browser(session)
            return browser, *await browser.socket(f"/ws/games/{game}/")

    async def come_back(browser: Browser, socket: ClientConnection, before: Any) -> None:
        await socket.wait_closed()
        path = f"/ws/games/{before['game']['id']}/"
        socket, frame = await browser.socket(path, first_wait=random.uniform(0.2, 5))
        if frame["game"]["board"] != before["game"]["board"]:
            raise FailedError("a game has changed")
        await crowd.move(socket, frame["game"]["seq"] + 1, "D")

    async def stop_and_start() -> None:
        began = monotonic()
        await asyncio.to_thread(crowd.server.stop)
        crowd.seconds["stopped"].append(monotonic() - began)
        await asyncio.to_thread(crowd.server.launch, *crowd.server.arguments)
        crowd.seconds["serving again"].append(monotonic() - began)

    seated = await asyncio.gather(*(sit(*seat) for seat in seats))
    crowd.counts.clear()
    visits = [partial(come_back, *each) for each in seated]
    await asyncio.gather(crowd.arrive(visits, over=0), stop_and_start())


async def quick_match(crowd: Crowd, share: float) -> None:
    """A head start is how much sooner one of two rivals can move."""
    sessions = crowd.stage("players", 2 * round(150 * share))
    ready_at: dict[str, list[float]] = defaultdict(list)

    async def visit(session: str) -> None:
        browser = crowd.browser(session)
        ticket = await browser.call("POST", f"{API}/quick-match/?ready=false", draw=1)
        if not ticket["race"]:
            socket, ticket = await browser.socket("/ws/quick-match/")
            ticket = await _until(socket, ticket, lambda frame: frame["race"])
            socket.transport.abort()
        crowd.seconds["matched, from the first arrival"].append(monotonic() - began)
        await browser.page(f"/race/{ticket['race']}/")
        socket, frame = await browser.socket(f"/ws/races/{ticket['race']}/")
        await browser.call("POST", f"{API}/races/{ticket['race']}/ready/", ready=True)
        table, seq = await _race_table(crowd, browser, socket, frame)
        ready_at[ticket["race"]].append(monotonic())
        crowd.meanwhile(crowd.listen(socket))
        crowd.meanwhile(crowd.play(table, seq, 2, "their own acks"))

    await crowd.seat_the_others()
    began = monotonic()
    await crowd.arrive([partial(visit, session) for session in sessions], over=3)
    crowd.seconds["head start"] = [max(pair) - min(pair) for pair in ready_at.values()]


async def sign_ups(crowd: Crowd, share: float) -> None:
    sessions = crowd.stage("players", round(100 * share), True)
    await crowd.seat_the_others()
    visits = [partial(_sign_up, crowd.browser(session)) for session in sessions]
    await crowd.arrive(visits, over=10)


async def races_time_out(crowd: Crowd, share: float) -> None:
    """The wait runs from a moment before their time limit until a racer has the result."""
    racers = await _racers(crowd, share)
    await asyncio.to_thread(crowd.stage, "end_races_in", 4)
    await crowd.seat_the_others()
    await crowd.arrive([partial(_until_finished, socket) for socket, _ in racers], over=0)


async def races_resigned(crowd: Crowd, share: float) -> None:
    """All the racers end their games with a move, at the same instant."""

    async def resign(socket: ClientConnection, table: ClientConnection) -> None:
        await crowd.move(table, 2, "R")
        await _until_finished(socket)

    racers = await _racers(crowd, share)
    await crowd.seat_the_others()
    await crowd.arrive([partial(resign, *racer) for racer in racers], over=0)


async def long_sign_up(crowd: Crowd, share: float) -> None:
    browser = crowd.browser(crowd.stage("veteran", round(5000 * share), True))
    await crowd.seat_the_others()
    await crowd.arrive([partial(_sign_up, browser)], over=0)


async def long_deletion(crowd: Crowd, share: float) -> None:
    browser = crowd.browser(crowd.stage("veteran", round(5000 * share), False))
    await crowd.seat_the_others()
    await crowd.arrive([partial(browser.submit, "/accounts/delete/", password=PASSWORD)], over=0)


async def long_replays(crowd: Crowd, share: float) -> None:
    path = f"/replays/{crowd.stage('long_game', round(19_000 * min(share, 1)))}/"
    await crowd.seat_the_others()
    views = [partial(crowd.browser().page, path) for _ in range(round(10 * max(share, 1)))]
    await crowd.arrive(views, over=0)


SCENES = {
    scene.__name__: scene
    for scene in (
        *(daily, home, office, restart, sign_ups, races_time_out, races_resigned, quick_match),
        *(long_sign_up, long_deletion, long_replays),
    )
}


async def latecomer(crowd: Crowd) -> None:
    """Whether the site has recovered: one more visitor, while all who were seated play on."""
    browser, began = crowd.browser(), monotonic()
    await browser.page("/")
    await _start(browser, "games/")
    crowd.seconds["a latecomer's wait"].append(monotonic() - began)


async def _start(browser: Browser, route: str, **options: object) -> tuple[ClientConnection, Any]:
    await browser.become_player()
    game = await browser.call("POST", f"{API}/{route}", **options)
    return await browser.socket(f"/ws/games/{game['id']}/")


async def _sign_up(browser: Browser) -> None:
    await browser.page("/accounts/signup/")
    await browser.submit("/accounts/signup/", username=secrets.token_hex(8), password1=PASSWORD)
    await browser.page("/")


async def _racers(crowd: Crowd, share: float) -> list[tuple[ClientConnection, ClientConnection]]:
    racers = []
    for session, code in crowd.stage("racing", round(100 * share)):
        browser = crowd.browser(session)
        socket, frame = await browser.socket(f"/ws/races/{code}/")
        table, _ = await _race_table(crowd, browser, socket, frame)
        await crowd.move(table, 1, "D")  # or the race would not be rated
        racers.append((socket, table))
    crowd.seconds.clear()
    return racers


async def _race_table(
    crowd: Crowd, browser: Browser, socket: ClientConnection, frame: Any
) -> tuple[ClientConnection, int]:
    frame = await _until(socket, frame, lambda f: f["race"]["status"] in ("running", "finished"))
    if not frame["race"]["game"]:
        raise FailedError("a race was called off")
    await browser.call("GET", f"{API}/games/{frame['race']['game']}/")
    table, state = await browser.socket(f"/ws/games/{frame['race']['game']}/")
    now, since = map(datetime.fromisoformat, (state["now"], state["game"]["clock_at"]))
    crowd.seconds["clock lost"].append((now - since).total_seconds())
    return table, state["game"]["seq"]


async def _until_finished(socket: ClientConnection) -> None:
    await _until(socket, None, lambda frame: frame["race"]["status"] == "finished")


async def _until(socket: ClientConnection, frame: Any, holds: Any) -> Any:
    async with asyncio.timeout(120):
        while not (frame and "race" in frame and holds(frame)):
            frame = json.loads(await socket.recv())
            if frame["type"] == "roll_call":
                await socket.send('{"type":"here"}')
    return frame
