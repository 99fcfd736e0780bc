import pytest


@pytest.fixture
def ann(account):
    return account("ann")


@pytest.fixture
def bob(account):
    return account("bob")
