import itertools
import math
import secrets
import threading
import time
from datetime import date

import pytest
from django.db import connection, transaction
from django.test import TransactionTestCase
from django.utils import translation
from hypothesis import HealthCheck, settings

from accounts.models import Player
from accounts.services import create_guest, issue_token
from admission import budgets
from games.common.solver_pool import coach_is_ready, pool
from games.engine import parse_deck
from games.models import Daily, Source
from games.play.queries import states
from games.play.services.deals import Deal
from games.progress.queries import careers
from siteconfig import current
from tests.client import PASSWORD, Api
from tests.decks import EASY
from tests.races.racing import matchmakers_on_demand
from tests.server import NO_SOLVER, Server
from tests.shared import compile_solver

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    # The xdist controller is idle, so it compiles while its workers start and run other tests.
    if session.config.pluginmanager.has_plugin("dsession"):
        threading.Thread(target=compile_solver).start()


def depends_on_the_database(item):
    """The browser's tests, and those of serving and scale that run a server, are left out: they
    either test what lies in front of the database, or choose their own."""
    folder, fixtures = item.path.parent.name, set(item.fixturenames)
    in_process = fixtures & {"db", "transactional_db"} or item.get_closest_marker("django_db")
    if in_process or folder == "releases":
        return True
    has_server = fixtures & {"server", "own_server", "cold_server"}
    return has_server and "browser" not in fixtures and folder not in ("firefox", "scale", "site")


@pytest.hookimpl(tryfirst=True)  # before `-m` selects by marker
def pytest_collection_modifyitems(items):
    for item in items:
        if depends_on_the_database(item):
            item.add_marker("database")
        if item.get_closest_marker("full"):
            item.add_marker("slow")
    # With the browser tests first, one worker takes most of them and the others start no browser.
    items.sort(key=lambda item: "browser" not in item.fixturenames)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for all the tests that leave it running. It must log no fault, and its games
    must all verify. A race on EASY would make later tests' EASY games secret, as its lookalikes."""
    with Server(tmp_path_factory.mktemp("server")).running() as running:
        yield running
    assert running.log.read_text() == ""
    running.verify()
    races = running.shell(f"print(Game.objects.filter(deck={EASY!r}, source='race').count())")
    assert int(races) == 0, "A test dealt EASY to a race on the shared server. Use easy_server."


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path).running() as running:
        yield running


@pytest.fixture
def new_api(transactional_db):
    """Makes in-process API clients, each for a player of its own."""

    def make(player=None):
        player = player or create_guest()
        return Api(player, issue_token(player))

    return make


@pytest.fixture
def account(new_api):
    """Makes an account, and gives a client that is logged in to it as a browser would be."""
    return lambda name, **fields: Api(Player.objects.create_user(name, password=PASSWORD, **fields))


@pytest.fixture
def clock(transactional_db, time_machine):
    """Stops time at noon on a Wednesday. The days around it have dailies that EASY_WIN wins."""
    time_machine.move_to("2026-06-10 12:00Z", tick=False)
    easy = {"difficulty": "easy", "deck": EASY, "seed": "5eed" * 16, "salt": "5a17" * 8, "line": ""}
    Daily.objects.bulk_create(
        Daily(day=date(2026, 6, day), draw=draw, **easy)
        for day, draw in itertools.product(range(8, 16), (1, 3))
    )
    return time_machine


@pytest.fixture
def no_daily_today(clock):
    """A typed EASY game would otherwise be as secret as today's daily, which it matches."""
    Daily.objects.filter(day="2026-06-10").delete()


@pytest.fixture
def api(new_api):
    return new_api()


@pytest.fixture(scope="session")
def solver(django_db_blocker):
    """This process's solver, warmed up."""
    compile_solver()
    assert pool.wait_until_ready(300)
    with django_db_blocker.unblock():  # a caller of the pool first tidies its connection
        while not coach_is_ready():
            time.sleep(0.1)


@pytest.fixture(autouse=True)
def _fresh_memory(settings, monkeypatch):
    # Read again only after a change, so that no test's count of queries depends on the time.
    monkeypatch.setattr(current, "_site", current.Site())
    monkeypatch.setattr(current, "_read_at", math.inf)
    translation.deactivate()  # a request leaves its language active
    states._remembered.clear()  # each test's database hands out the same keys again
    careers._kept.clear()
    budgets._budget_of.cache_clear()
    budgets._client.cache_clear()
    settings.CACHES = {
        "default": {**settings.CACHES["default"], "KEY_PREFIX": secrets.token_hex(4)}
    }


@pytest.fixture(autouse=True, scope="session")
def _matchmakers():
    with matchmakers_on_demand():
        yield


@pytest.fixture(scope="session")
def warm_server(solver, server):
    server.guest().new_game(deal="winnable", max_recycles=9)  # no spare has that limit, so it waits
    return server


@pytest.fixture
def cold_server(tmp_path):
    """A server whose solver process never gets past its imports. It is the cheapest to start."""
    with Server(tmp_path, **NO_SOLVER).running() as running:
        yield running


@pytest.fixture
def easy_deals(monkeypatch):
    """Every winnable deal in this process happens to be EASY."""
    deal = Deal(Source.WINNABLE, parse_deck(EASY), None, "easy")
    monkeypatch.setattr("games.races.services.clock.winnable_deal", lambda *_: deal)
    monkeypatch.setattr("games.events.services.dealing.winnable_deal", lambda *_: deal)


def empty_tables(_test):
    """Django's `flush` costs more than most tests do: it makes the content types and permissions
    again, and PostgreSQL's TRUNCATE makes new files for every table and index."""
    tables = set(connection.introspection.django_table_names(only_existing=True))
    with transaction.atomic(), connection.cursor() as cursor:
        for table in sorted(tables - {"auth_permission", "django_content_type"}):
            cursor.execute(f'DELETE FROM "{table}"')


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    TransactionTestCase._fixture_teardown = empty_tables
    yield
    # The move writer is still connected, which would stop PostgreSQL from dropping the database.
    if connection.vendor == "postgresql":
        with django_db_blocker.unblock(), connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                " WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
