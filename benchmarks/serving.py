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

_STOCKED_UP = """
import time
from games.play.services.winnable import _shortages
while _shortages():
    time.sleep(1)
"""
# Made-up deals, or a new site would spend its first minutes grading deals for the ladder.
_STOCK_THE_LADDER = """
from django.conf import settings
from games.ladder.rules.grading import BANDS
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
    """Waits until the solver has made all its spare deals, and is idle."""
    server.shell(_STOCKED_UP)


def timed(samples: list[float], call: Callable[..., T], *args: Any, **kwargs: Any) -> T:
    started = perf_counter()
    result = call(*args, **kwargs)
    samples.append(perf_counter() - started)
    return result


def report(name: str, seconds: list[float]) -> None:
    ms = statistics.quantiles([1000 * each for each in seconds], n=100, method="inclusive")
    print(f"{name:<44} n={len(seconds):<6} median {ms[49]:6.1f} ms  p95 {ms[94]:6.1f} ms")
