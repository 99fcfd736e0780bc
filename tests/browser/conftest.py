import re
from functools import partial
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.backends import need
from tests.browser.chromium import ADVICE, FLAGS, find_chromium
from tests.browser.table import DESKTOP, Table
from tests.decks import EASY
from tests.server import NO_SOLVER, PASSWORD, Server

expect.set_options(timeout=20_000)

# Fewer processes use less CPU. The benchmarks measure a browser without these.
CHEAP = ["--in-process-gpu", "--enable-features=NetworkServiceInProcess2"]
NETWORK_NOISE = re.compile("Failed to load resource|WebSocket connection|fetching the script")


@pytest.fixture(scope="package")
def launch():
    """Starts a Chromium, with any other options."""
    with sync_playwright() as playwright:
        path = find_chromium(playwright)
        need(path, ADVICE)
        yield partial(playwright.chromium.launch, executable_path=path, args=FLAGS + CHEAP)


@pytest.fixture(scope="package")
def browser(launch):
    with launch() as chromium:
        yield chromium


@pytest.fixture(scope="session")
def easy_server(tmp_path_factory):
    """A server with an admin, root, where every daily, race and ladder game is on EASY."""
    with Server(tmp_path_factory.mktemp("easy"), **NO_SOLVER).running() as running:
        running.shell(
            f"""
import datetime
Player.objects.create_superuser("root", password={PASSWORD!r})
easy = dict(deck={EASY!r}, difficulty="easy")
today = datetime.datetime.now(datetime.UTC).date()
for day in (today, today + datetime.timedelta(1)):
    for draw in (1, 3):
        Daily.objects.create(day=day, draw=draw, **easy)
for _ in range(100):
    SpareDeal.objects.create(draw=1, scoring="standard", **easy)
for rating in range(550, 1301, 150):
    LadderDeal.objects.bulk_create(LadderDeal(draw=1, rating=rating, **easy) for _ in range(30))
"""
        )
        yield running


@pytest.fixture
def new_table(browser, server, request):
    """Makes visitors, each with a browser profile of its own. None may log a console error.

    Animation doubles the cost of a test, so it is off unless the test passes `**MOTION`. So
    is the service worker, which would hide requests from `page.route`."""
    tables = []
    # Set up first, so that they stop last: a page may still be polling when its test ends.
    for name in {"own_server", "cold_server"}.intersection(request.fixturenames):
        request.getfixturevalue(name)

    def make(device=DESKTOP, at=server, **options):
        usual = {"base_url": at.url, "reduced_motion": "reduce", "service_workers": "block"}
        options = {**usual, **device, **options}
        tables.append(Table(browser.new_context(**options).new_page()))
        return tables[-1]

    yield make
    for table in tables:
        table.page.context.close()
    assert [error for table in tables for error in table.errors] == []


@pytest.fixture
def table(new_table):
    return new_table()


@pytest.fixture
def site(tmp_path):
    """A server that a test may stop, to take the signal away."""
    with Server(tmp_path / "site", **NO_SOLVER).running() as server:
        yield server
    server.verify()


@pytest.fixture
def open_browser(browser, site, tmp_path):
    """Starts a browser on the test's one profile, with service workers, after closing any other."""
    tables = []

    def start(**options):
        if tables:
            tables[-1].page.context.close()
        context = browser.browser_type.launch_persistent_context(
            tmp_path / "profile",
            executable_path=find_chromium(SimpleNamespace(chromium=browser.browser_type)),
            args=FLAGS,
            base_url=site.url,
            reduced_motion="reduce",
            **DESKTOP | options,
        )
        tables.append(Table(context.new_page()))
        return tables[-1]

    yield start
    tables[-1].page.context.close()
    assert [e for table in tables for e in table.errors if not NETWORK_NOISE.search(e)] == []
