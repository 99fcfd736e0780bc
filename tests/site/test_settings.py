import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from ipaddress import ip_network

import pytest

from klondike_site.logs import Redacting
from klondike_site.serving.proxies import behind_proxies
from tests.backends import SQLITE, free_port
from tests.marks import quick_sample
from tests.server import PATIENCE, Server

PUBLIC = {"KLONDIKE_PUBLIC_URL": "https://cards.example.org"}


@pytest.mark.slow
def test_the_deployment_check_is_clean_with_a_public_address(tmp_path):
    check = ("check", "--deploy", "--fail-level", "WARNING")
    result = Server(tmp_path, **PUBLIC).run(*check)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(
    ("env", "flags", "says"),
    quick_sample(
        3,
        [
            ({"DATABASE_URL": "mysql://me:hunter2@db/cards"}, [], "DATABASE_URL should be like"),
            ({"REDIS_URL": "redis://:hunter2@127.0.0.1:{port}"}, [], "fix REDIS_URL"),
            ({"REDIS_URL": "redis://127.0.0.1:{port}?socket_timeout=x"}, [], "REDIS_URL should be"),
            (
                {"DATABASE_URL": "postgres://me:hunter2@127.0.0.1:{port}/x"},
                [],
                "Check DATABASE_URL",
            ),
            ({"KLONDIKE_SPARE_DEALS": "-1"}, [], "a whole number from 0"),
            ({"KLONDIKE_HOSTS": "https://example.org:8000"}, [], "names with no port"),
            ({"KLONDIKE_SMTP_URL": "smtp+tls://"}, [], "KLONDIKE_SMTP_URL should be"),
            ({"KLONDIKE_SECRET_KEY": "hunter2"}, [], "should be 50 or more"),
            ({"KLONDIKE_RATE_LIMITS": "maybe"}, [], "should be on or off"),
            (PUBLIC, [], "Set KLONDIKE_PROXIES"),
            ({}, ["--workers", "2"], "Set DATABASE_URL and REDIS_URL"),
        ],
    ),
)
def test_a_bad_setting_stops_start_up_and_names_the_fix(tmp_path, env, flags, says):
    env = {name: value.format(port=free_port()) for name, value in env.items()}
    result = Server(tmp_path, **SQLITE | env).run("serve", "--port", "0", *flags, timeout=PATIENCE)
    assert (result.returncode, says in result.stderr) == (1, True), result.stderr
    assert "hunter2" not in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("proxies", "forwarded_for", "expected"),
    [
        ([], "203.0.113.9", ("10.0.0.1", "http")),
        (["10.9.9.9"], "203.0.113.9", ("10.0.0.1", "http")),
        (["10.0.0.0/8"], "203.0.113.9", ("203.0.113.9", "https")),
        (["10.0.0.0/8"], "198.51.100.1, 203.0.113.9, 10.0.0.2", ("203.0.113.9", "https")),
    ],
)
def test_only_a_configured_proxy_is_believed(settings, proxies, forwarded_for, expected):
    settings.TRUSTED_PROXIES = list(map(ip_network, proxies))
    headers = [(b"x-forwarded-for", forwarded_for.encode()), (b"x-forwarded-proto", b"https")]
    scope = {"type": "http", "scheme": "http", "client": ("10.0.0.1", 1), "headers": headers}
    seen = []

    async def application(scope, receive, send):
        seen.append((scope["client"][0], scope["scheme"]))

    with ThreadPoolExecutor() as thread:  # Playwright may have a loop running on this one
        thread.submit(asyncio.run, behind_proxies(application)(scope, None, None)).result()
    assert seen == [expected]


def test_pages_may_run_only_our_own_scripts(server):
    policy = server.get("/").headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_metrics_need_their_token(client, settings, api):
    api.play(api.new_game(), "D")
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = "open sesame"
    assert client.get("/metrics", headers={"Authorization": "Bearer wrong"}).status_code == 404
    client.get("/api/v1/games/")
    metrics = client.get("/metrics", headers={"Authorization": "Bearer open sesame"})
    assert 'klondike_refusals_total{code="unauthorized"}' in metrics.text
    assert 'klondike_moves_total{outcome="acknowledged"}' in metrics.text


@pytest.mark.parametrize(
    ("message", "logged"),
    [
        ("cannot play 7H>3 on AS", "cannot play ***>3 on ***"),
        (f"token {'ab12' * 16}", "token ***"),
        ("postgres://me:hunter2@db/cards", "postgres://***@db/cards"),
        ("/accounts/password/reset/key/1-abc/", "/accounts/password/reset/key/***"),
        (f"/clubs/chess/join/{'ab12' * 8}/", "/clubs/chess/join/***/"),
        (
            "Refused({'a.b+c@example.org': (550, b'<a@example.org>')})",
            "Refused({'***': (550, b'<***>')})",
        ),
        ("DETAIL:  Failing row contains (ann)", "DETAIL:  ***"),
    ],
)
def test_logs_hold_no_card_or_secret(message, logged):
    assert Redacting().format(logging.makeLogRecord({"msg": message})) == logged
