"""Callers are charged for what they cost, and one who overspends waits and is then refused."""

import asyncio
import json
from itertools import count
from time import thread_time

import pytest
from asgiref.testing import ApplicationCommunicator

from admission import budgets
from admission.budgets import Client, client_of, current_client
from admission.gate import Priority
from games.common import socket_limits
from games.routing import sockets
from klondike_site.serving.handler import Handler
from klondike_site.serving.priorities import priority_of
from tests.server import PATIENCE
from tests.site.gates import blocked as blocked
from tests.site.gates import on_a_loop

OFFICE = "192.0.2.1"


@pytest.fixture(autouse=True)
def now(monkeypatch):
    """The budgets' clock, which stands still unless a test adds to it."""
    seconds = [1000.0]
    monkeypatch.setattr(budgets, "monotonic", lambda: seconds[0])
    return seconds


def scope_of(path="/", address=OFFICE, method="GET", **headers):
    """A header whose value is a tuple is repeated."""
    sent = [
        (name.encode(), line.encode())
        for name, value in headers.items()
        for line in (value if isinstance(value, tuple) else [value])
    ]
    sent.append((b"host", b"localhost"))
    return {"method": method, "path": path, "headers": sent, "client": (address, 1)}


def token_of(api):
    return {"authorization": f"Token {api.token}"}


def cookie_of(api):
    return {"cookie": f"klondike_session={api.client.session.session_key}"}


def logged_in(account, address=OFFICE):
    client = Client(address, has_credential=True)
    client.recognise(account)
    return client


def exhaust(client):
    client.budget.cpu.add(1000)


@on_a_loop
async def fetch(path, body=b"", **options):
    client = ApplicationCommunicator(Handler(), {"type": "http", **scope_of(path, **options)})
    await client.send_input({"type": "http.request", "body": body})
    start, content = [await client.receive_output(PATIENCE) for _ in range(2)]
    headers = {name.decode(): value.decode() for name, value in start["headers"]}
    return start["status"], headers, content["body"].decode()


@on_a_loop
async def frames(path, *messages, **options):
    """The first frame, and the answer to each message."""
    client = ApplicationCommunicator(sockets, {"type": "websocket", **scope_of(path, **options)})
    await client.send_input({"type": "websocket.connect"})
    for message in messages:
        await client.send_input({"type": "websocket.receive", "text": json.dumps(message)})
    _accepted, *sent = [await client.receive_output(PATIENCE) for _ in range(2 + len(messages))]
    await client.send_input({"type": "websocket.disconnect", "code": 1000})
    await client.wait(PATIENCE)
    return [json.loads(each["text"]) for each in sent]


async def join_as(blocked, client, priority, name=None, **options):
    current_client.set(client)
    return await blocked.join(priority, name, **options)


@on_a_loop
async def test_a_job_is_charged_for_its_cpu_time_even_if_it_fails(blocked):
    def spin():
        until = thread_time() + 0.02
        while thread_time() < until:
            pass
        raise ValueError

    ann = logged_in(1)
    await blocked.open(await join_as(blocked, ann, Priority.ARRIVING, work=spin))
    assert ann.budget.cpu.level > 0.02
    assert Client(OFFICE).budget.cpu.level == 0


@on_a_loop
async def test_one_who_has_overspent_waits_behind_everyone(blocked):
    spender = logged_in(1)
    spender.budget.cpu.add(budgets.ALLOWANCE + 1)
    tasks = [await blocked.hold(), await join_as(blocked, spender, Priority.PLAYING, "spender")]
    tasks += [await join_as(blocked, logged_in(n), Priority.ARRIVING, n) for n in range(2, 22)]
    await blocked.open(*tasks)
    assert blocked.done == [*range(2, 22), "spender"]


@pytest.mark.parametrize(("accounts", "ahead"), [(1, 8), (100, 32)])
@on_a_loop
async def test_a_flood_from_one_address_delays_another_by_a_few_jobs(blocked, accounts, ahead):
    tasks = [await blocked.hold()]
    for number in range(100):
        tasks.append(await join_as(blocked, logged_in(1 + number % accounts), Priority.SEATING))
    tasks.append(await join_as(blocked, Client("192.0.2.2"), Priority.ARRIVING, "page"))
    await blocked.open(*tasks)
    assert blocked.done.index("page") == ahead
    assert len(blocked.done) == 101


@on_a_loop
async def test_a_player_keeps_their_priority_in_a_crowded_office(blocked):
    tasks = [await blocked.hold()]
    tasks += [await join_as(blocked, logged_in(n), Priority.ARRIVING) for n in range(1, 41)]
    tasks.append(await join_as(blocked, logged_in(41), Priority.PLAYING, "move"))
    await blocked.open(*tasks)
    assert blocked.done[0] == "move"


def test_an_address_is_refused_until_its_budget_has_refilled(transactional_db, now):
    exhaust(Client(OFFICE))
    status, headers, body = fetch("/api/v1/leaderboards/scores/")
    assert (status, headers["Retry-After"], json.loads(body)["code"]) == (429, "10", "throttled")
    status, headers, page = fetch("/daily/", accept="text/html")
    assert (status, headers["Refresh"], "reload by itself" in page) == (429, "10", True)
    assert "has asked a lot of the server. Try again in 10 s." in page
    assert "very busy" not in page
    status, headers, page = fetch("/accounts/signup/", method="POST", accept="text/html")
    assert (status, "Refresh" in headers, "form was not taken" in page) == (429, False, True)
    assert frames("/ws/leaderboards/daily/today/1/")[0]["code"] == "throttled"
    assert fetch("/healthz", address="192.0.2.2")[0] == 200
    now[0] += 10.1
    assert fetch("/healthz")[0] == 200


def test_a_login_does_not_pay_for_its_address_but_a_made_up_one_does(api, account):
    exhaust(Client(OFFICE))
    assert fetch("/api/v1/games/", **token_of(api))[0] == 200
    assert fetch("/api/v1/games/", **cookie_of(account("ann")))[0] == 200
    assert frames(f"/ws/games/{api.new_game()['id']}/", **token_of(api))[0]["type"] == "state"
    assert fetch("/api/v1/games/", authorization="Token " + "0" * 64)[0] == 429
    assert fetch("/api/v1/games/", cookie="klondike_session=" + "0" * 32)[0] == 429


def test_an_account_has_one_budget_at_every_address(api):
    path = f"/ws/games/{api.new_game()['id']}/"
    fetch("/api/v1/games/", **token_of(api))
    exhaust(logged_in(api.player.pk, address="192.0.2.9"))
    assert fetch("/api/v1/games/", **token_of(api))[0] == 429
    assert frames(path, **token_of(api))[0]["code"] == "throttled"
    assert fetch("/healthz")[0] == 200


def test_an_overspent_account_that_varies_its_headers_is_charged_to_its_address(api, monkeypatch):
    monkeypatch.setattr("admission.gate.thread_time", count(step=5).__next__)  # each job takes 5 s
    statuses = [
        fetch("/api/v1/games/", **token_of(api), cookie=f"klondike_session={made_up}")[0]
        for made_up in range(7)
    ]
    assert statuses == [200] * 5 + [429] * 2


def test_an_overspent_account_with_its_usual_headers_spares_its_address(api, now):
    fetch("/api/v1/games/", **token_of(api))
    now[0] += 601
    exhaust(logged_in(api.player.pk))
    assert [fetch("/api/v1/games/", **token_of(api))[0] for _ in range(2)] == [200, 429]


def test_visitors_are_not_taken_for_an_account_that_splits_its_cookies(account):
    cookies = cookie_of(account("ann"))["cookie"] + "; first=1", "second=2"
    assert fetch("/api/v1/games/", cookie=cookies)[0] == 200
    assert client_of(scope_of()).account is None


def test_nobody_is_refused_with_the_limits_off(transactional_db, settings):
    settings.RATE_LIMITS = False
    exhaust(Client(OFFICE))
    assert fetch("/healthz")[0] == 200


def test_a_credential_that_is_no_longer_checked_stops_spending_its_accounts_budget(now):
    client = logged_in(1)
    now[0] += 601
    assert client.budget is Client(OFFICE).budget


def test_an_ipv6_network_is_one_address():
    first, second, other = (
        client_of(scope_of(address=each)).budget
        for each in ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1")
    )
    assert first is second is not other


@pytest.mark.parametrize("by_socket", [False, True])
def test_only_an_accepted_move_earns_a_players_priority(api, now, by_socket):
    game = api.new_game()["id"]
    path = f"/api/v1/games/{game}/moves/"

    def priority_after(move):
        sent = {"seq": 1, "move": move}
        if by_socket:
            frames(f"/ws/games/{game}/", {"type": "move", **sent}, **token_of(api))
        else:
            fetch(path, json.dumps(sent).encode(), method="POST", **token_of(api))
        return priority_of("POST", path, client_of(scope_of(**token_of(api))))

    assert priority_of("POST", path, Client(OFFICE)) is Priority.STARTING
    assert priority_after("U") is Priority.SEATING
    assert priority_after("D") is Priority.PLAYING
    now[0] += 301
    assert priority_of("POST", path, logged_in(api.player.pk)) is Priority.SEATING


@pytest.mark.parametrize(
    ("messages", "is_hasty"),
    [([{"type": "ping"}] * 15, False), ([{"type": "ping"}] * 25, True), ([{"type": "?"}], True)],
    ids=["a person's burst", "a flood", "a refusal"],
)
def test_who_is_hasty(api, now, messages, is_hasty):
    frames(f"/ws/games/{api.new_game()['id']}/", *messages, **token_of(api))
    assert logged_in(api.player.pk).budget.is_hasty is is_hasty
    now[0] += 4
    assert not logged_in(api.player.pk).budget.is_hasty


@pytest.mark.parametrize(("accounts", "most"), [(1, 4), (50, 32)])
@on_a_loop
async def test_hasty_messages_are_handled_a_few_at_a_time(monkeypatch, accounts, most):
    monkeypatch.setattr(socket_limits, "_hasty_turns", asyncio.Semaphore(32))  # for this loop
    in_flight, counts = set(), []

    async def handle(number):
        async with socket_limits.turn_among_the_hasty(logged_in(1 + number % accounts).budget):
            in_flight.add(number)
            await asyncio.sleep(0)
            counts.append(len(in_flight))
            in_flight.remove(number)

    await asyncio.gather(*map(handle, range(100)))
    assert (max(counts), len(counts)) == (most, 100)
