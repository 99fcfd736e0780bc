import pytest

from tests.backends import ADVICE, are_installed, need, running_backends
from tests.server import Server, migrated_site


@pytest.fixture(scope="session")
def backends():
    need(are_installed(), ADVICE)
    with running_backends(fsync=False) as both:
        yield both


@pytest.fixture(scope="session")
def site(backends):
    """Makes the variables for a new site on PostgreSQL and Redis."""
    postgres, redis = backends
    return lambda: migrated_site(postgres.url, redis.url)


@pytest.fixture(scope="package")  # idle servers would slow the tests that follow
def pair(solver, site, tmp_path_factory):
    """Two processes of one site, each on a port of its own so that a test can choose."""
    folder, env = tmp_path_factory.mktemp("pair"), site()
    servers = [Server(folder, **env).start() for _ in range(2)]
    yield servers
    for server in servers:
        server.stop()
    assert "Traceback" not in servers[0].log.read_text()
    servers[0].verify()
