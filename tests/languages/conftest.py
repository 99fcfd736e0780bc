import pytest

from tests.backends import need
from tests.languages.pseudo import ADVICE, HAS_GETTEXT, Catalogs


@pytest.fixture(scope="session")
def catalogs(tmp_path_factory):
    need(HAS_GETTEXT, ADVICE)
    return Catalogs(tmp_path_factory.mktemp("catalogs")).build()
