"""What the longest log costs the server on each route, with a cold cache; and what cached games
cost a garbage collection. Times are this process's CPU, so they leave out the worker's."""

import gc
import os
import random
import tempfile
from collections.abc import Callable
from functools import partial
from time import process_time, sleep, thread_time
from typing import Any

import django
from django.conf import global_settings, settings
from django.core.management import call_command
from django.db import transaction
from django.test.utils import setup_test_environment

from games.engine import Rules, State, legal_steps, numbered
from tests.backends import SQLITE

PLAYERS, MOVES = 1000, 100

transactions: list[float] = []


def time_transactions() -> None:
    enter, leave = transaction.Atomic.__enter__, transaction.Atomic.__exit__

    def timed_enter(block: Any) -> None:
        block.began = thread_time()
        enter(block)

    def timed_leave(block: Any, *error: Any) -> None:
        leave(block, *error)
        transactions.append(thread_time() - block.began)

    transaction.Atomic.__enter__ = timed_enter  # type: ignore[method-assign]
    transaction.Atomic.__exit__ = timed_leave  # type: ignore[method-assign]


def routes() -> None:
    from accounts.models import Player
    from benchmarks.bursts.stage import long_game
    from games.common.solver_pool import coach_is_ready, pool
    from games.play.queries import states
    from games.play.services.moves import LONGEST_LOG
    from tests.client import Api

    def measure(name: str, request: Callable[[], Any]) -> Any:
        states._remembered.clear()
        transactions.clear()
        began = process_time()
        response = request()
        took, longest = process_time() - began, max(transactions, default=0)
        print(f"{name:16} {response.status_code} {took * 1000:8.1f} {longest * 1000:12.1f}")
        return response

    def played_through(entries: int) -> None:
        ended = long_game(entries)
        again = {"again": ended, "from_seq": entries - 2}
        game = measure("again", partial(api.post, "games/", again)).json()
        route = f"games/{game['id']}/"
        measure("replay", partial(api.get, f"games/{ended}/replay/"))
        measure("replay's page", partial(api.client.get, f"/replays/{long_game(entries)}/"))
        measure("open", partial(api.get, route))
        measure("legal moves", partial(api.get, f"{route}moves/"))
        measure("move", partial(api.move, game, entries - 1, "D"))
        measure("advice", partial(api.post, f"{route}advice/"))
        measure("hint", partial(api.post, f"{route}hint/"))
        measure("replace", partial(api.post, "games/", {"replaces": game["id"]}))
        measure("review", partial(api.get, f"{route}review/"))
        measure("recording", partial(api.post, "races/", {"against": "recording", "game": ended}))

    api = Api(Player.objects.create_user("ann"))
    pool.wait_until_ready()
    while not coach_is_ready():
        sleep(0.1)
    for entries in (100, LONGEST_LOG):  # the first also pays for imports
        print(f"{entries:,} entries".ljust(20), "  CPU ms  transaction")
        played_through(entries)


def collection() -> None:
    from games.models import Game
    from games.play.queries import states

    def report(name: str) -> None:
        gc.collect()
        began = thread_time()
        gc.collect()
        print(f"{name}: {(thread_time() - began) * 1000:.1f} ms, {len(gc.get_objects()):,} objects")

    gc.collect()
    gc.freeze()
    games = []
    for number in range(1, PLAYERS + 1):
        state = State.start(numbered(number), Rules())
        for _ in range(MOVES):
            state = state.play(random.choice(list(legal_steps(state.board, state.rules))))
        games.append(states.Snapshot(Game(id=number), state))
    report(f"A collection with {PLAYERS:,} games of {MOVES} moves, as the engine keeps them")
    while games:
        states.remember(games.pop())
    report("As the cache keeps them")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(SQLITE, KLONDIKE_DATA_DIR=folder)
        os.environ["DJANGO_SETTINGS_MODULE"] = "klondike_site.settings"
        django.setup()
        settings.STORAGES["staticfiles"] = global_settings.STORAGES["staticfiles"]  # uncollected
        setup_test_environment(debug=False)
        call_command("migrate", verbosity=0)
        time_transactions()
        routes()
        collection()


if __name__ == "__main__":
    main()
