import pytest

from tests.shared import compile_solver


@pytest.fixture(scope="package", autouse=True)
def _compiled():
    compile_solver()
