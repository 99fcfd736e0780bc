"""Real PostgreSQL and Redis, on free loopback ports.

`python -m tests.backends COMMAND...` runs a command, and its tests then use both.
"""

import getpass
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
import redis

ADVICE = "These tests need PostgreSQL and Redis. On Debian: apt-get install postgresql redis-server"


def program(name):
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    return shutil.which(
        name, path=os.pathsep.join([*map(str, versions), os.environ["PATH"], "/usr/sbin"])
    )


def are_installed():
    return bool(program("initdb") and program("redis-server"))


def need(is_there, advice):
    """Skips the test for want of a program, but never in CI."""
    if not is_there:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(advice)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, *errors, seconds=60):
    """The condition's first true value. The errors count as not yet."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            if value := condition():
                return value
        except errors:
            pass
        time.sleep(0.05)
    raise AssertionError("It did not happen in time.")


class Postgres:
    def __init__(self, folder, fsync):
        self.data, self.port, self.fsync = folder / "postgres", free_port(), fsync
        self.user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        shutil.chown(folder, self.user or getpass.getuser())
        self.url = f"postgres://klondike@127.0.0.1:{self.port}"
        self.run("initdb", "--username=klondike", "--auth=trust", "--encoding=UTF8", "--no-sync")
        rules = self.data / "pg_hba.conf"  # any other user needs a password
        rules.write_text("host all klondike 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 md5\n")

    def run(self, name, *arguments):
        command = [program(name), "-D", self.data, *arguments]
        subprocess.run(command, user=self.user, cwd="/", check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -N 200 -c fsync={self.fsync}"
        self.run("pg_ctl", "start", "-o", options, "-l", self.data / "log")

    def stop(self, mode="fast"):
        self.run("pg_ctl", "stop", "-m", mode)


class Redis:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = [
            program("redis-server"),
            "--bind",
            "127.0.0.1",
            "--port",
            str(self.port),
            "--save",
            "",
        ]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        wait_until(redis.Redis.from_url(self.url).ping, redis.ConnectionError)

    def stop(self):
        self.process.kill()
        self.process.wait()


class PgBouncer:
    """In transaction mode. Each transaction gets the server connection that has idled longest,
    as it might under load, so nothing that a session keeps is found again."""

    def __init__(self, postgres):
        self.port, self.user = free_port(), postgres.user
        self.url = f"postgres://klondike@127.0.0.1:{self.port}"
        self.config = postgres.data.parent / f"pgbouncer-{self.port}.ini"
        self.config.write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=klondike\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\nserver_round_robin = 1\n"
        )

    @contextmanager
    def running(self):
        command = [program("pgbouncer"), "--quiet", self.config]
        with subprocess.Popen(command, user=self.user, cwd="/") as process:
            try:
                wait_until(
                    lambda: not psycopg.connect(f"{self.url}/postgres").close(),
                    psycopg.OperationalError,
                )
                yield self
            finally:
                process.kill()


@contextmanager
def running_backends(fsync=True):
    """Tests go without `fsync`, which matters only if the machine stops. Benchmarks keep it."""
    with tempfile.TemporaryDirectory(prefix="klondike-backends-") as folder:
        postgres, cache = Postgres(Path(folder), fsync), Redis(Path(folder))
        postgres.start()
        try:
            cache.start()
            yield postgres, cache
        finally:
            postgres.stop("immediate")
            cache.stop()


def new_site(postgres_url, redis_url, template="template1"):
    """The variables for a site with a database of its own."""
    name = f"site_{secrets.token_hex(6)}"
    with psycopg.connect(f"{postgres_url}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return {"DATABASE_URL": f"{postgres_url}/{name}", "REDIS_URL": redis_url}


def chosen_site(make=new_site):
    """The variables for a site on whichever backends this run of the tests is for."""
    if "TEST_POSTGRES" in os.environ:
        return make(os.environ["TEST_POSTGRES"], os.environ["TEST_REDIS"])
    return SQLITE


SQLITE = {"DATABASE_URL": "", "REDIS_URL": ""}

if __name__ == "__main__":
    if not are_installed():
        sys.exit(ADVICE)
    with running_backends(fsync=False) as (postgres, cache):
        env = {**os.environ, "TEST_POSTGRES": postgres.url, "TEST_REDIS": cache.url}
        status = subprocess.run(sys.argv[1:], env=env).returncode
    sys.exit(status)
