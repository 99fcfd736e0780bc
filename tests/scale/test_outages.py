"""A database or a Redis that is there, but does not answer or will not let the site in."""

import secrets
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import psycopg
import pytest
from psycopg import sql

from tests.backends import wait_until
from tests.scale.crowd import Crowd
from tests.scale.relay import Relay
from tests.server import NO_SOLVER, PATIENCE, Server

pytestmark = pytest.mark.slow


def operate(env, statement):
    with psycopg.connect(env["DATABASE_URL"], autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.description and cursor.fetchall()


def with_password(env, password):
    """The site's address for a new user, who needs that password. The address leaves it out."""
    user = f"user_{secrets.token_hex(4)}"
    operate(env, sql.SQL(f"CREATE USER {user} SUPERUSER PASSWORD {{}}").format(password))
    return user, env["DATABASE_URL"].replace("klondike@", f"{user}@")


@pytest.mark.skipif(not psutil.LINUX, reason="Only Linux can make a socket drop its packets")
def test_a_silent_postgresql_host_refuses_moves_until_it_is_back(backends, site, tmp_path):
    postgres, env = backends[0], site()
    blocked = "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'transactionid'"
    with closing(Relay(postgres.port)) as relay, ThreadPoolExecutor() as threads:
        url = env["DATABASE_URL"].replace(f":{postgres.port}/", f":{relay.port}/")
        with Server(tmp_path, **env | NO_SOLVER | {"DATABASE_URL": url}).running() as server:
            player = server.guest()
            game = player.new_game()
            path, move = f"games/{game['id']}/moves/", {"seq": 1, "move": "D"}
            # The move has reached the host, and awaits its answer. The health check never arrives.
            with psycopg.connect(env["DATABASE_URL"]) as intruder:
                intruder.execute("SELECT 1 FROM games_game FOR UPDATE")
                moving = threads.submit(player.post, path, json=move)
                wait_until(lambda: operate(env, blocked))
                with relay.silence():
                    assert server.get("/healthz").status_code == 503
                    assert moving.result().json()["code"] == "unavailable"
            wait_until(lambda: player.post(path, json=move).is_success)
            assert player.game(game)["seq"] == 1


def test_play_goes_on_while_redis_hangs(backends, pair):
    (_, redis), (first, second) = backends, pair
    player = first.guest()
    game = player.new_game()
    with Crowd.on(*pair).playing() as crowd, player.on(second).socket(game) as other_tab:
        redis.process.send_signal(signal.SIGSTOP)
        try:
            first.guest().new_game()
            player.play(game, "D")
            crowd.wait_for_progress()
        finally:
            redis.process.send_signal(signal.SIGCONT)
        while other_tab.receive()["game"]["seq"] < 1:
            pass
    crowd.check()
    assert not any(regular.refusals for regular in crowd)


def test_a_wrong_password_is_named_at_start_up(site, tmp_path):
    _, url = with_password(site(), "right")
    server = Server(tmp_path, DATABASE_URL=url.replace("@", ":hunter2@"), REDIS_URL="")
    result = server.run("serve", "--port", "0", timeout=PATIENCE)
    assert result.returncode == 1
    assert "password authentication failed" in result.stderr.partition("klondike: ")[2]
    assert not any(text in result.stderr for text in ("hunter2", "Traceback", "after 5"))


def test_a_password_may_come_apart_from_the_address_and_a_change_of_it_is_logged(site, tmp_path):
    env, password = site(), "a/b@c:d#e?f%20"
    user, url = with_password(env, password)
    own = {"DATABASE_URL": url, "REDIS_URL": "", "PGPASSWORD": password}
    with Server(tmp_path, **own, **NO_SOLVER).running() as server:
        operate(env, f"ALTER USER {user} PASSWORD 'another'")
        sessions = f"pg_stat_activity WHERE usename = '{user}'"
        wait_until(
            lambda: (
                not operate(env, f"SELECT pg_terminate_backend(pid) FROM {sessions}")
                and "password authentication failed" in server.log.read_text()
            )
        )
    assert password not in server.log.read_text()


def test_a_read_only_postgresql_is_not_healthy(site, tmp_path):
    """As a standby is, and as some providers make a database whose disk is full."""
    env = site()
    name = env["DATABASE_URL"].rpartition("/")[2]
    others = f"pg_stat_activity WHERE datname = '{name}' AND pid <> pg_backend_pid()"
    with Server(tmp_path, **env, **NO_SOLVER).running() as server:
        operate(env, f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        operate(env, f"SELECT pg_terminate_backend(pid) FROM {others}")
        wait_until(lambda: "read-only" in server.get("/healthz").text)
        assert server.get("/healthz").status_code == 503
