"""A first visit in Chromium: its requests, the server's CPU time, and the time to cards on a slow
phone network. `--baseline REVISION` measures that git revision too, in the same run."""

import argparse
import asyncio
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

from benchmarks.bursts import scenes
from benchmarks.bursts.browser import Browser
from tests.backends import SQLITE
from tests.browser.chromium import FLAGS, find_chromium
from tests.browser.first_visit import first_visit
from tests.decks import EASY
from tests.server import NO_SOLVER, Server
from tests.shared import ROOT

LANGUAGES = ("en", "de", "es", "fr", "ja")
SLOW = {"round_trip": 0.15, "bits_a_second": 1.6e6}
SECONDS_AT_REST, VISITS_IN_A_ROW = 4, 50
# Deals are ready, as on any site that has run for a minute, so no solver need be compiled.
STOCK = f"""
for _ in range(100):
    SpareDeal.objects.create(draw=1, scoring="standard", difficulty="easy", deck={EASY!r})
"""


class Checkout(Server):  # type: ignore[misc]
    def command(self, *arguments: str) -> list[str]:
        return [sys.executable, str(self.root / "manage.py"), *arguments]


@contextmanager
def site_at(revision: str | None) -> Iterator[Any]:
    with tempfile.TemporaryDirectory() as folder:
        server = Checkout(Path(folder, "data"), **SQLITE, **NO_SOLVER)
        if revision:
            server.root = Path(folder)
            archive = subprocess.check_output(["git", "archive", revision], cwd=ROOT)
            subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        with server.running():
            server.shell(STOCK)
            yield server


def cpu_seconds(server: Any) -> float:
    """By Linux's CPU clock for that process, since /proc counts only in steps of 10 ms."""
    return time.clock_gettime(~server.process.pid << 3 | 2)


def cpu_at_rest(server: Any) -> float:
    before = cpu_seconds(server)
    time.sleep(SECONDS_AT_REST)
    return (cpu_seconds(server) - before) / SECONDS_AT_REST


async def cpu_in_a_row(server: Any) -> float:
    """For a visit by the bursts' browser, one after another. A lone visit costs more, since each of
    its requests finds the processor's caches cold."""
    before = cpu_seconds(server)
    for _ in range(VISITS_IN_A_ROW):
        with closing(Browser(server.port, Counter(), 100, {"klondike_language": "de"})) as browser:
            await scenes.first_visit(browser)
            await browser.settle()
    return (cpu_seconds(server) - before) / VISITS_IN_A_ROW


def measure(browser: Any, server: Any, name: str) -> float:
    """Returns the median seconds to cards."""
    for language in LANGUAGES:  # a process's first page in a language fills its caches
        for path in ("/", "/offline/"):
            server.get(path, headers={"Accept-Language": language})
    first_visit(browser, server)
    rest, seconds = cpu_at_rest(server), []
    print(f"{name}, which uses {rest:.1%} of a core at rest")
    print("  requests to the table and in all, KB, seconds to cards, ms of CPU above rest")
    for language in LANGUAGES:
        began, before = time.monotonic(), cpu_seconds(server)
        visit = first_visit(browser, server, language, **SLOW)
        cpu = cpu_seconds(server) - before - rest * (time.monotonic() - began)
        seconds.append(visit.seconds_to_cards)
        print(
            f"  {language} {len(visit.to_the_table):4} {len(visit.in_all):4}",
            f"{visit.downloaded / 1000:5.0f} {visit.seconds_to_cards:6.2f} {1000 * cpu:5.0f}",
        )
    with ThreadPoolExecutor(1) as thread:  # Playwright runs a loop on this one
        cpu = thread.submit(asyncio.run, cpu_in_a_row(server)).result()
    print(f"  {1000 * cpu:.0f} ms of CPU a visit, for {VISITS_IN_A_ROW} in a row")
    return float(statistics.median(seconds))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", metavar="REVISION")
    baseline = parser.parse_args().baseline
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright), args=FLAGS)
        with site_at(None) as site:
            ours = measure(browser, site, "This checkout")
        if baseline:
            with site_at(baseline) as site:
                share = ours / measure(browser, site, baseline)
            print(f"The time to cards is {share:.2f} of the baseline's")
