"""What the benchmarks of a running site share."""

import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from time import perf_counter
from typing import Any, Self, TypeVar

import httpx

from tests.backends import SQLITE, free_port, new_site, running_backends, wait_until
from tests.server import Server

T = TypeVar("T")

# Copies of one real deal of each sort, or finding them all would take minutes.
_STOCK_UP = """
from games.common.workers.jobs import find_deal
from games.engine import Rules, default_max_recycles
from games.play.services.winnable import full_stock, spare_of
for (draw, scoring, difficulty), count in full_stock().items():
    rules = Rules(draw, scoring, default_max_recycles(draw, scoring))
    found = find_deal(rules, [difficulty], seconds=60)
    SpareDeal.objects.bulk_create(spare_of(rules, found) for _ in range(count))
"""
# Made-up deals, or the site would grade deals for the ladder while it is being measured.
_STOCK_THE_LADDER = """
from django.conf import settings
from games.ladder.rules.bands import BANDS
from tests.factories import stock_ladder
for draw in (1, 3):
    stock_ladder(*[band.start for band in BANDS] * settings.SPARE_DEALS, draw=draw)
"""


class Uvicorn(Server):  # type: ignore[misc]
    """The same site under another server, once `klondike serve` has prepared its data folder."""

    def launch(self, *arguments: str) -> Self:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        options = ["--port", str(self.port), "--log-level", "warning", *arguments]
        command = [sys.executable, "-m", "uvicorn", "klondike_site.asgi:application", *options]
        self.process = subprocess.Popen(command, env=self.env)
        wait_until(lambda: self.get("/healthz").is_success, httpx.TransportError)
        return self

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait()


@contextmanager
def running_site(*arguments: str, **env: str) -> Iterator[Any]:
    """A server on loopback, with a data folder of its own and no rate limits."""
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder), KLONDIKE_RATE_LIMITS="off", **(SQLITE | env)).start(
            *arguments
        )
        try:
            server.shell(_STOCK_THE_LADDER)
            yield server
        finally:
            server.stop()


@contextmanager
def chosen_site(on_postgres: bool, **env: str) -> Iterator[tuple[Any, list[str]]]:
    """One process on SQLite, or two on PostgreSQL and Redis; and its flags, for a restart."""
    with ExitStack() as stack:
        flags = []
        if on_postgres:
            postgres, redis = stack.enter_context(running_backends())
            flags, env = ["--workers", "2"], env | new_site(postgres.url, redis.url)
        yield stack.enter_context(running_site(*flags, **env)), flags


def stock_up(server: Any) -> None:
    """Gives it the full stock of spare deals that a busy site builds up."""
    server.shell(_STOCK_UP)


def timed(samples: list[float], call: Callable[..., T], *args: Any, **kwargs: Any) -> T:
    started = perf_counter()
    result = call(*args, **kwargs)
    samples.append(perf_counter() - started)
    return result


def report(name: str, seconds: list[float]) -> None:
    ms = statistics.quantiles([1000 * each for each in seconds], n=100, method="inclusive")
    print(f"{name:<44} n={len(seconds):<6} median {ms[49]:6.1f} ms  p95 {ms[94]:6.1f} ms")
