"""What a client is told when there is no room for it."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from asgiref.testing import ApplicationCommunicator
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.test import Client

from accounts.models import Player
from admission import gate as limits
from admission.gate import WaitingRoom
from games.routing import sockets
from klondike_site import hashers
from klondike_site import settings as real_settings
from klondike_site.serving.handler import Handler
from tests.server import PASSWORD, PATIENCE


@pytest.fixture
def ask(monkeypatch):
    """Sends one message to an application whose queues are full, and gives its answers."""
    monkeypatch.setattr(limits, "MOST_QUEUED", 0)

    async def exchange(application, scope, count):
        client = ApplicationCommunicator(application, scope)
        kind = "http.request" if scope["type"] == "http" else "websocket.connect"
        await client.send_input({"type": kind})
        return [await client.receive_output(PATIENCE) for _ in range(count)]

    with ThreadPoolExecutor(1) as thread:  # Playwright may be running a loop on this one
        yield lambda *arguments: thread.submit(asyncio.run, exchange(*arguments)).result()


@pytest.fixture
def fetch(ask):
    def answer(method, path, **headers):
        sent = [(name.encode(), value.encode()) for name, value in headers.items()]
        scope = {"type": "http", "method": method, "path": path, "headers": sent}
        start, body = ask(Handler(), scope, 2)
        got = {name.decode(): value.decode() for name, value in start["headers"]}
        assert (start["status"], got["Retry-After"]) == (503, "5")
        assert "no-store" in got["Cache-Control"]
        return got, body["body"].decode()

    return answer


@pytest.mark.parametrize("path", ["/api/v1/games/", "/guest/"])
def test_a_script_gets_the_usual_error(fetch, path):
    _, body = fetch("POST", path, accept="*/*")
    assert json.loads(body) == {
        "code": "unavailable",
        "message": "The site is very busy. Try again in a moment.",
    }


def test_a_page_tries_again_by_itself_and_not_with_all_the_others(fetch):
    answers = [fetch("GET", "/daily/", accept="text/html") for _ in range(20)]
    waits = {int(headers["Refresh"]) for headers, _ in answers}
    assert len(waits) > 1
    assert waits <= set(range(5, 16))
    assert all(f"by itself in {headers['Refresh']} seconds" in page for headers, page in answers)
    assert "went through" not in answers[0][1]


def test_the_page_after_a_form_says_that_the_form_was_taken(fetch):
    _, page = fetch("GET", "/", accept="text/html", referer="http://localhost/accounts/signup/")
    assert "it went through" in page


def test_a_form_is_not_thrown_away_by_a_refresh(fetch):
    headers, page = fetch("POST", "/accounts/signup/", accept="text/html")
    assert "Refresh" not in headers
    assert "has not taken your form" in page


def test_the_busy_page_keeps_the_disguise(fetch):
    _, page = fetch("GET", "/", accept="text/html", cookie="klondike_view=sheet")
    assert "Q3 forecast" in page
    assert "Klondike" not in page
    assert '<html class="disguised"' in page  # or the sheet's styles hide it


def test_a_socket_is_told_when_to_come_back(ask):
    scope = {"type": "websocket", "path": "/ws/games/3f9c/", "headers": []}
    _, frame, close = ask(sockets, scope, 3)
    error = json.loads(frame["text"])
    assert (error["code"], error["retry_after"], close["code"]) == ("unavailable", 5, 4503)


@pytest.fixture
def real_hashers(settings, transactional_db):
    settings.PASSWORD_HASHERS = real_settings.PASSWORD_HASHERS


def test_a_full_queue_for_hashing_refuses_a_sign_up_and_stores_nothing(real_hashers, monkeypatch):
    monkeypatch.setattr(hashers, "_waiting_room", WaitingRoom(0))
    answer = Client().post("/accounts/signup/", {"username": "ann", "password1": PASSWORD})
    assert (answer.status_code, answer["Retry-After"]) == (503, "5")
    assert not Player.objects.exists()


def test_a_password_stored_by_an_earlier_release_logs_in_and_logs_nobody_out(real_hashers):
    stored = PBKDF2PasswordHasher().encode(PASSWORD, "salt", iterations=10)
    ann, laptop = Player.objects.create(username="ann", password=stored), Client()
    laptop.force_login(ann)
    assert Client().post("/accounts/login/", {"login": "ann", "password": PASSWORD}).url == "/"
    assert laptop.get("/api/v1/games/").status_code == 200
    ann.set_password(PASSWORD)
    assert ann.password.startswith("argon2$argon2id$")
    assert (ann.check_password(PASSWORD), ann.check_password("wrong")) == (True, False)


@pytest.mark.parametrize(("wait", "is_marked"), [(0.1, False), (2, True)])
def test_a_page_says_whether_the_server_is_busy(client, db, monkeypatch, wait, is_marked):
    monkeypatch.setattr("games.common.runtime.gate.expected_wait", lambda: wait)
    assert ("data-server-busy" in client.get("/").text) == is_marked
