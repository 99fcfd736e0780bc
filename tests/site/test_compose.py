"""What Compose makes of compose.yaml. This needs no container engine."""

import os
import shutil
import subprocess

import pytest
import yaml

from klondike_site import environment
from tests.backends import need
from tests.server import ROOT

pytestmark = pytest.mark.full

PASSWORD = "a/b@c:d#e?f%20"
MAIL = {"KLONDIKE_SMTP_URL": "smtp+tls://mail.example.org", "KLONDIKE_MAIL_FROM": "a@example.org"}


@pytest.fixture(scope="module")
def config():
    need(shutil.which("docker-compose"), "This needs `docker-compose` on PATH.")
    env = {"PATH": os.environ["PATH"], "POSTGRES_PASSWORD": PASSWORD, **MAIL}
    command = ["docker-compose", "--env-file", os.devnull, "--file", "compose.yaml", "config"]
    return yaml.safe_load(subprocess.check_output(command, cwd=ROOT, env=env))


@pytest.fixture
def variables(config):
    return config["services"]["klondike"]["environment"]


def test_any_password_reaches_both_ends(config, variables):
    database = environment.postgres(variables["DATABASE_URL"])
    assert (database["HOST"], database["NAME"]) == ("postgres", "klondike")
    assert (database["PASSWORD"] or variables["PGPASSWORD"]) == PASSWORD
    assert config["services"]["postgres"]["environment"]["POSTGRES_PASSWORD"] == PASSWORD


def test_mail_settings_are_passed_on(variables):
    assert MAIL.items() <= variables.items()


def test_a_proxy_on_the_host_is_trusted_at_the_bridge(config, variables):
    [network] = config["networks"]["default"]["ipam"]["config"]
    assert variables["KLONDIKE_PROXIES"] == network["gateway"]
