import asyncio
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import takewhile

import pytest

from benchmarks.bursts import scenes
from benchmarks.bursts.browser import Browser
from tests.browser.first_visit import first_visit
from tests.browser.network import Link

# The table does not wait for these, but they come ahead of its socket if the deal is slow.
ON_TIMERS = ("GET /service-worker.js", "GET /ws/me/")
BUSY_AND_RECORDING = """window.sockets = [];
document.onreadystatechange = () => { document.body.dataset.serverBusy = ""; };
WebSocket = class extends WebSocket { constructor(url) { super(url); sockets.push(url); } };"""


@pytest.fixture(scope="module")
def visit(browser, server):
    """Any language but English takes one more request, for its catalog."""
    return first_visit(browser, server, "de")


def test_a_first_visit_makes_few_requests(visit):
    needed = takewhile(lambda each: each not in ON_TIMERS, visit.to_the_table)
    # A browser with a window also asks for the page's icon and its manifest.
    assert len({*needed, "the icon", "the manifest"}) <= 12, visit.to_the_table
    assert len(visit.in_all) <= 24, visit.in_all
    assert [each for each in visit.in_all if "/js/" in each and "/bundles/" not in each] == []


def test_the_bursts_browser_asks_for_all_that_chromium_does(visit, server):
    async def imitate(port):
        browser = Browser(port, Counter(), haste=10, cookies={"klondike_language": "de"})
        with closing(browser):
            await scenes.first_visit(browser)
            await browser.settle()

    with closing(Link(server, round_trip=0)) as link, ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, imitate(int(link.url.rpartition(":")[2]))).result()

    def kinds(requests):
        return Counter(re.sub(r"/ws/games/.*", "/ws/games/", each) for each in requests)

    assert kinds(link.requests) == kinds(visit.in_all)


@pytest.mark.slow
def test_a_busy_servers_page_puts_off_the_bars_socket(table):
    page = table.page
    page.request.get("/")  # for the CSRF cookie
    table.post("/guest/")
    page.clock.install()
    page.add_init_script(BUSY_AND_RECORDING)
    page.goto("/rules/")
    page.clock.run_for(25_000)
    assert page.evaluate("sockets") == []
    page.clock.run_for(35_000)
    assert page.evaluate("sockets")[0].endswith("/ws/me/")
