"""A server with the default rate limits, whose database this process can write to as well."""

import os
import resource
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import django
import psutil

from benchmarks.abuse.bystanders import PLAYERS, bystanders
from benchmarks.abuse.watching import HEADING, Result, Watcher
from tests.backends import SQLITE
from tests.server import Server


@contextmanager
def new_server(**env: str) -> Iterator[Any]:
    """Not yet started. Modules that import models can be imported inside this."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder), KLONDIKE_SPARE_DEALS="0", **SQLITE, **env)
        os.environ.update(server.env, DJANGO_SETTINGS_MODULE="klondike_site.settings")
        django.setup()
        yield server


@contextmanager
def watched(server: Any) -> Iterator[Watcher]:
    """Starts the server, and seats the bystanders."""
    from benchmarks.abuse.callers import seated_guest

    with (
        server.running(),
        bystanders(server.port, [seated_guest() for _ in range(PLAYERS)]) as others,
    ):
        watcher = Watcher(psutil.Process(server.process.pid), others)
        watcher.wait_until_quiet()
        print(HEADING)
        yield watcher
    print(server.log.read_text()[-5000:], end="", file=sys.stderr)


def report(results: Iterable[Result]) -> str | None:
    """Prints each as it comes. Returns the faults, for `sys.exit`."""
    faults = []
    for result in results:
        print(result, flush=True)
        faults += [f"{result.name}: {fault}" for fault in result.faults]
    return "\n".join(faults) or None
