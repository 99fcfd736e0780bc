"""A real `klondike serve` on loopback, and a client of its API."""

import json
import os
import re
import shutil
import sqlite3
import ssl
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager, suppress
from urllib.parse import urlsplit

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.backends import SQLITE, chosen_site, new_site
from tests.forking import Forked, can_fork
from tests.shared import ROOT, compile_solver, is_test_run, once

PATIENCE = 60
PASSWORD = "a long enough phrase"
# Without a TLS context, httpx loads every root certificate for each client and one-off request.
HTTP = {"timeout": PATIENCE, "verify": ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)}
DATABASE = "klondike.sqlite3"
# Variables for a server that needs no solver, which would take as long to start as the server.
NO_SOLVER = {"PYTHONPATH": str(ROOT / "tests/no_solver")}


def first_start(folder):
    """Starts on an empty data folder, which migrates and collects the static files."""
    server = Server(folder, **SQLITE, **NO_SOLVER).launch()
    server.stop()
    assert server.log.read_text() == ""


def migrated_site(postgres_url, redis_url):
    """A new site on PostgreSQL with its tables made: a copy of a database that is migrated once."""

    def migrate(folder):
        env = new_site(postgres_url, redis_url)
        Server(folder, **env).run("migrate", "--skip-checks", check=True)
        (folder / "name").write_text(env["DATABASE_URL"].rpartition("/")[2])

    folder = once(f"postgres-{urlsplit(postgres_url).port}", migrate)
    return new_site(postgres_url, redis_url, template=(folder / "name").read_text())


class Server:
    """Under pytest it starts from a copy of a prepared data folder, keeps no spare deals and
    hashes passwords cheaply. Anywhere else, as in a benchmark, it has the production defaults."""

    root = ROOT  # where the code is

    def __init__(self, folder, **env):
        self.folder = folder
        self.log = folder / "server.log"
        self.env = {**os.environ, "KLONDIKE_DATA_DIR": str(folder)}
        self.env |= env if "DATABASE_URL" in env else chosen_site(migrated_site) | env
        self.port = 0

    def start(self, *arguments):
        self.folder.mkdir(exist_ok=True)
        if is_test_run():
            self.copy_from(once("site", first_start))
            if not NO_SOLVER.items() <= self.env.items():
                compile_solver()
        return self.launch(*arguments)

    def copy_from(self, template):
        """Copies the static files and the migrated database, unless this folder has its own."""
        if not (self.folder / "static").exists():
            shutil.copytree(template / "static", self.folder / "static", copy_function=shutil.copy)
        if not self.env["DATABASE_URL"] and not (self.folder / DATABASE).exists():
            with (
                closing(sqlite3.connect(template / DATABASE)) as source,
                closing(sqlite3.connect(self.folder / DATABASE)) as copy,
            ):
                source.backup(copy)  # a file copy would miss the write-ahead log

    def launch(self, *arguments):
        self.arguments = arguments
        with self.log.open("a") as log:
            self.process = self.spawn("serve", "--port", str(self.port), *arguments, stderr=log)
        for line in self.process.stdout:
            if address := re.search(r"http://127\.0\.0\.1:(\d+)", line):
                self.url, self.port = address[0], int(address[1])
                self.announcement = line
                try:
                    self.get("/healthz").raise_for_status()
                except httpx.HTTPError:
                    self.kill()
                    raise
                return self
        raise AssertionError(f"The server did not start:\n{self.log.read_text()}")

    @contextmanager
    def running(self, *arguments):
        self.start(*arguments)
        try:
            yield self
        finally:
            self.stop()

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=PATIENCE)
        assert self.process.returncode == 0

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def command(self, *arguments):
        script = ["-m", "tests.manage"] if is_test_run() else [str(ROOT / "manage.py")]
        return [sys.executable, *script, *arguments]

    def spawn(self, *arguments, stderr):
        if can_fork() and self.root == ROOT and self.command()[1:] == ["-m", "tests.manage"]:
            return Forked(arguments, self.env, stderr)
        options = {"env": self.env, "cwd": self.root, "stdout": subprocess.PIPE, "text": True}
        return subprocess.Popen(self.command(*arguments), stderr=stderr, **options)

    def run(self, *arguments, **options):
        """Runs a command to its end. With options for `subprocess.run`, it is never forked."""
        if options:
            usual = {"env": self.env, "cwd": self.root, "capture_output": True, "text": True}
            return subprocess.run(self.command(*arguments), **usual | options)
        with tempfile.TemporaryFile("w+") as stderr:
            process = self.spawn(*arguments, stderr=stderr)
            stdout, _ = process.communicate()
            stderr.seek(0)
            return subprocess.CompletedProcess(arguments, process.returncode, stdout, stderr.read())

    def verify(self):
        result = self.run("verify", "--skip-checks")
        assert result.returncode == 0, result.stdout + result.stderr

    def get(self, path, **options):
        return httpx.get(self.url + path, **HTTP, **options)

    def guest(self):
        return Client(self, httpx.post(f"{self.url}/api/v1/guests/", **HTTP).json()["token"])

    def account(self, name):
        """Signs up and makes a token, which is far quicker than running a command."""
        with closing(Visitor(self)) as visitor:
            visitor.sign_up(name)
            return Client(self, visitor.new_token())

    def shell(self, code):
        """Arranges something in the server's database, as an operator could."""
        result = self.run("shell", "--verbosity", "0", "-c", code)
        assert result.returncode == 0, result.stderr
        return result.stdout

    @contextmanager
    def socket(self, path, headers):
        url = f"ws://127.0.0.1:{self.port}{path}"
        with connect(url, additional_headers=headers, open_timeout=PATIENCE) as connection:
            yield Socket(connection)


def largest_static_file(server):
    """Its URL's path, and the file. It is the API browser's script, of some 1.6 MB."""
    file = max(server.folder.glob("static/**/*.js"), key=lambda path: path.stat().st_size)
    return f"/{file.relative_to(server.folder)}", file


class Client(httpx.Client):
    def __init__(self, server, token):
        self.server, self.token = server, token
        self.authorization = {"Authorization": f"Token {token}"}
        super().__init__(base_url=f"{server.url}/api/v1/", headers=self.authorization, **HTTP)

    def on(self, server):
        """The same player, through another process."""
        return Client(server, self.token)

    def new_game(self, **options):
        response = self.post("games/", json=options)
        assert response.status_code == 201, response.text
        return response.json()

    def play(self, game, *moves):
        for seq, move in enumerate(moves, game["seq"] + 1):
            self.post(
                f"games/{game['id']}/moves/", json={"seq": seq, "move": move}
            ).raise_for_status()

    def game(self, game):
        return self.get(f"games/{game['id']}/").json()

    @contextmanager
    def socket(self, game):
        """The game's socket, with its first state already read."""
        with self.server.socket(f"/ws/games/{game['id']}/", self.authorization) as socket:
            socket.first = socket.receive()
            yield socket


class Socket:
    def __init__(self, connection):
        self.connection = connection

    def receive(self):
        return json.loads(self.connection.recv(timeout=PATIENCE))

    def close_code(self):
        """Reads on until the server hangs up."""
        with suppress(ConnectionClosed):
            while True:
                self.receive()
        return self.connection.close_code

    def send(self, seq, move):
        self.connection.send(json.dumps({"type": "move", "seq": seq, "move": move}))

    def play(self, seq, move):
        self.send(seq, move)
        return self.receive()


class Visitor(httpx.Client):
    """A browser without the browser: it keeps cookies and posts forms."""

    def __init__(self, server):
        super().__init__(base_url=server.url, **HTTP)
        self.server = server
        self.get("/")

    def submit(self, path, **fields):
        return self.post(path, data=fields, headers={"X-CSRFToken": self.cookies["klondike_csrf"]})

    def sign_up(self, name):
        response = self.submit("/accounts/signup/", username=name, password1=PASSWORD)
        assert response.is_redirect, response.text

    def new_token(self):
        return re.search(r'"new-token">(\w+)', self.submit("/accounts/").text)[1]

    @property
    def handshake(self):
        session = self.cookies["klondike_session"]
        return {"Cookie": f"klondike_session={session}", "Origin": self.server.url}
