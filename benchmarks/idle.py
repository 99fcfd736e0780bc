"""What a site costs with nobody on it: a first start, and then at rest after a restart.

The first start has an empty data folder and no compiled solver. Figures cover all the processes.
"""

import argparse
import tempfile
import time
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from benchmarks.serving import timed
from tests.backends import SQLITE
from tests.server import Server

# A site is quiet from the start of the first such period in which it uses less than this.
_QUIET_SECONDS, _QUIET_SHARE = 5, 0.03
_LONGEST_START = 600


class Usage(NamedTuple):
    at: float
    cpu: float  # seconds
    megabytes: float  # resident


def usage(server: Any) -> Usage:
    cpu = memory = 0.0
    parent = psutil.Process(server.process.pid)
    for process in [parent, *parent.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            cpu += sum(process.cpu_times()[:4])  # with that of children that have ended
            memory += process.memory_info().rss
    return Usage(time.monotonic(), cpu, memory / 2**20)


def start_until_quiet(server: Any, name: str) -> None:
    began, peak = time.monotonic(), 0.0
    server.start()
    answered = time.monotonic() - began
    recent = deque([usage(server)], maxlen=_QUIET_SECONDS + 1)
    while len(recent) <= _QUIET_SECONDS or share(recent[0], recent[-1]) > _QUIET_SHARE:
        if recent[-1].at > began + _LONGEST_START:
            raise TimeoutError("The site never became quiet")
        time.sleep(1)
        recent.append(usage(server))
        peak = max(peak, recent[-1].megabytes)
    print(
        f"{name}: answers after {answered:.0f} s, quiet after {recent[0].at - began:.0f} s "
        f"and {recent[0].cpu:.0f} s of CPU, with {recent[-1].megabytes:.0f} MB (peak {peak:.0f})",
        flush=True,
    )


def share(before: Usage, after: Usage) -> float:
    return (after.cpu - before.cpu) / (after.at - before.at)


def rest(server: Any, seconds: int) -> None:
    before = usage(server)
    time.sleep(seconds)
    after, threads = usage(server), psutil.Process(server.process.pid).num_threads()
    print(
        f"At rest for {seconds} s: {share(before, after):.2%} of a core, "
        f"{after.megabytes:.0f} MB, {threads} threads in the server"
    )


def first_visitors(server: Any) -> None:
    """Each kind of deal must be ready, without a search."""
    ann, bob = server.account("ann"), server.account("bob")
    bob.post("quick-match/", json={}).raise_for_status()
    for path, body in [
        ("games/", {"deal": "winnable", "difficulty": "easy"}),
        ("daily/today/games/", {}),
        ("ladder/games/", {}),
        ("quick-match/", {}),
    ]:
        seconds: list[float] = []
        answer = timed(seconds, ann.post, path, json=body).raise_for_status().json()
        assert answer.get("id") or answer["race"], answer
        print(f"  the first POST {path:<20} {1000 * seconds[0]:4.0f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rest", type=int, default=60, help="seconds; 0 skips the restart")
    parser.add_argument("--compiled", action="store_true", help="keep the compiled solver")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        cache = {} if asked.compiled else {"NUMBA_CACHE_DIR": f"{folder}/solver-cache"}
        site = Server(Path(folder), **SQLITE, **cache)
        try:
            start_until_quiet(site, "A first start")
            if asked.rest:
                site.stop()
                start_until_quiet(site, "A restart")
                rest(site, asked.rest)
            first_visitors(site)
        finally:
            site.stop()
