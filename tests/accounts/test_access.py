"""A private site, and access that lapses unless a provider vouches again."""

import re
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.test import Client
from django.urls import URLResolver, get_resolver
from django.utils import timezone

from accounts.models import Player, Provider
from accounts.services import issue_token
from games.common import broadcast
from games.play.services.socket_access import close_lapsed_sockets
from siteconfig import current
from siteconfig.models import Settings
from tests.accounts.forms import NEW, NEW_PASSWORD, is_logged_in, signed_up
from tests.accounts.openid import joined, through_provider
from tests.accounts.provider import running_provider
from tests.client import Api, refusal
from tests.server import PASSWORD, Visitor

pytestmark = pytest.mark.django_db(transaction=True)

UNAUTHORIZED = (401, "unauthorized")


def make_private(**fields):
    Settings(sign_up="closed", is_private=True, **fields).save()


def routes(resolver, prefix="/"):
    for entry in resolver.url_patterns:
        route = prefix + str(entry.pattern).strip("^$")
        yield from routes(entry, route) if isinstance(entry, URLResolver) else [route]


def test_a_private_site_shows_outsiders_only_the_ways_in(api):
    guest = Api(api.player).client
    make_private()
    paths = {re.sub(r"<[^>]+>", "1", route) for route in routes(get_resolver())}
    paths = {path for path in paths if "(" not in path and not path.startswith("/admin/")}
    for visitor in (Client(), guest, api.client):
        answers = {path: visitor.get(path) for path in paths}
        let_in = {
            path
            for path, answer in answers.items()
            if answer.status_code != 401
            and answer.get("Location") != f"/accounts/login/?next={path}"
        }
        assert {path.split("/")[1] for path in let_in} == {
            *("accounts", "healthz", "jsi18n", "language", "logo", "manifest.json", "metrics"),
            *("offline", "service-worker.js", "walls"),
        }
        assert "/accounts/download/" not in let_in
    assert refusal(Api().post("guests/")) == UNAUTHORIZED
    assert Client().post("/guest/").status_code == 401


def test_accounts_use_a_private_site_as_before():
    ann = signed_up("ann")
    make_private(announcement="Layoffs at noon")
    program = Api(token=issue_token(Player.objects.get()))
    assert program.get("players/ann/").status_code == 200
    assert "Layoffs" in ann.get("/players/ann/").text
    assert "private" in ann.get("/embed/scores/")["Cache-Control"]
    assert "on your own site" not in ann.get("/leaderboards/scores/").text
    page = Client().get("/players/ann/", follow=True).text
    assert ("This site is private" in page, "Layoffs" in page) == (True, False)


def test_nobody_is_let_in_while_the_settings_cannot_be_read(monkeypatch, caplog):
    def fail():
        raise OperationalError("The database is away")

    make_private()
    monkeypatch.setattr(current, "_read", fail)
    assert refusal(Api().get("leaderboards/scores/")) == (503, "unavailable")
    assert "Traceback" not in caplog.text


def test_a_private_site_cannot_have_open_sign_up(admin_client):
    address = admin_client.get("/admin/siteconfig/settings/").url
    page = admin_client.post(address, {"name": "Cards", "sign_up": "open", "is_private": "on"})
    assert "anyone could get in" in page.text


@pytest.fixture
def ann(clock, save_provider):
    """She came through the provider that admits the site's players, and has set a password."""
    Settings(sign_up="closed").save()
    save_provider(admits_all="on")
    client = joined("ann", "1")
    client.post("/accounts/password/set/", NEW)
    client.player = Player.objects.get(username="ann")
    return client


def is_asked_to_renew(client, path="/"):
    return client.get(path).get("Location") == f"/accounts/oidc/renew/?next={path}"


def test_sessions_tokens_and_passwords_lapse_until_the_provider_vouches_again(ann, clock):
    program = Api(token=issue_token(ann.player))
    clock.shift(timedelta(days=5))
    assert not is_asked_to_renew(ann)
    clock.shift(timedelta(days=1, hours=1))
    assert is_asked_to_renew(ann)  # while a game that is under way goes on
    assert ann.get("/api/v1/games/").status_code == program.get("games/").status_code == 200

    clock.shift(timedelta(days=1))
    (phone := Client()).post("/accounts/login/", {"login": "ann", "password": NEW_PASSWORD})
    for device in (ann, phone):
        assert is_asked_to_renew(device, "/accounts/download/")
        assert refusal(device.get("/api/v1/games/")) == UNAUTHORIZED
        assert "/renew/" in device.post("/accounts/").url
    assert refusal(program.get("games/")) == UNAUTHORIZED

    page = ann.get("/rules/", follow=True).text
    assert "/accounts/oidc/acme/login/?process=connect&amp;next=/rules/" in page
    back = through_provider(ann, "?process=connect&next=/rules/", sub="1")
    assert (back.request["PATH_INFO"], list(back.context["messages"])[1:]) == ("/rules/", [])
    assert (is_logged_in(phone), program.get("games/").status_code) == (True, 200)


def test_renewing_connects_nobody_else(ann, clock):
    clock.shift(timedelta(days=8))
    page = through_provider(ann, "?process=connect", sub="3").text
    assert ("is not the one" in page, "/accounts/oidc/renew/" in page) == (True, True)
    assert (is_logged_in(ann), ann.player.socialaccount_set.count()) == (False, 1)


def test_disconnecting_is_no_way_round_a_lapse_and_strands_nobody(ann, clock):
    ann.post("/accounts/oidc/", {"account": ann.player.socialaccount_set.get().pk})
    assert not ann.player.socialaccount_set.exists()
    clock.shift(timedelta(days=8))
    assert is_asked_to_renew(ann)
    through_provider(ann, "?process=connect", sub="1")
    assert is_logged_in(ann)


def test_a_lost_claim_ends_access_at_the_next_login(ann, save_provider):
    save_provider(admits_all="on", claim="groups=players")
    through_provider(Client(), sub="1")
    assert refusal(ann.get("/api/v1/games/")) == UNAUTHORIZED


def test_whoever_came_in_before_a_requirement_must_meet_it(ann, clock, save_provider):
    Player.objects.update(vouched_at=None)  # as after a provider that is open to anyone
    save_provider(admits_all="on", domains="example.com")
    clock.shift(timedelta(days=8))
    assert is_asked_to_renew(ann)


def test_nothing_lapses_on_an_open_site_or_with_no_provider(ann, clock, admin_client):
    clock.shift(timedelta(days=30))
    assert is_logged_in(admin_client)
    Settings(sign_up="open").save()
    assert is_logged_in(ann)


def test_the_sockets_of_a_lapsed_player_are_told_to_check(ann, clock):
    heard, topic = [], broadcast.player_topic(ann.player.pk)
    broadcast.subscribe(topic, listener := lambda: heard.append(timezone.now()))
    for step in (timedelta(days=6), timedelta(days=1, minutes=1), timedelta(hours=1)):
        clock.shift(step)
        close_lapsed_sockets()
    broadcast.unsubscribe(topic, listener)
    assert heard == [timezone.now() - timedelta(hours=1)]


@pytest.mark.slow
def test_making_a_site_private_closes_the_sockets_of_outsiders(cold_server):
    server, board = cold_server, "/ws/leaderboards/daily/today/1/"
    guest, member, leaver = server.guest(), server.account("ann"), server.account("bob")
    room = f"/ws/races/{member.post('races/', json={}).json()['code']}/"
    server.shell(
        f"Player.objects.create_superuser('root', password={PASSWORD!r});"
        "Player.objects.filter(username='bob').update(vouched_at='2026-01-01 00:00Z')"
    )
    operator = Visitor(server)
    operator.submit("/accounts/login/", login="root", password=PASSWORD)
    settings = operator.get("/admin/siteconfig/settings/").headers["Location"]
    outsiders = [(board, {}), (room, {}), ("/ws/me/", guest.authorization)]
    outsiders.append(("/ws/me/", leaver.authorization))
    with (
        server.socket(*outsiders[0]) as first,
        server.socket(*outsiders[1]) as second,
        server.socket(*outsiders[2]) as third,
        server.socket(*outsiders[3]) as fourth,
        member.socket(member.new_game(number=1)) as table,
    ):
        sockets = (first, second, third, fourth)
        assert "error" not in [each.receive()["type"] for each in sockets]
        operator.submit(settings, name="Cards", sign_up="closed", is_private="on")
        assert [each.close_code() for each in sockets] == [4401] * 4
        assert table.play(1, "D")["type"] == "ack"
    for outsider in outsiders:
        with server.socket(*outsider) as socket:
            assert socket.receive()["code"] == "unauthorized"
    with server.socket(board, member.authorization) as socket:
        assert socket.receive()["type"] == "watching"


def test_another_provider_renews_access_only_if_it_admits_all(ann, clock, save_provider):
    clock.shift(timedelta(days=8))
    with running_provider() as partner:
        for fields in ({}, {"admits_all": "on"}):
            save_provider("partner", issuer=partner, **fields)
            assert ("/partner/" in ann.get("/", follow=True).text) == bool(fields)
            through_provider(ann, "?process=connect", short_name="partner", sub="2")
            assert is_logged_in(ann) == bool(fields)


def test_deleting_a_provider_lets_nobody_back_in_and_shuts_nobody_out(ann, clock, admin_client):
    clock.shift(timedelta(days=8))
    bob = joined("bob", "2")
    deletion = f"/admin/accounts/provider/{Provider.objects.get().pk}/delete/"
    assert "access has lapsed: 1" in admin_client.get(deletion).text
    admin_client.post(deletion, {"post": "yes"})
    clock.shift(timedelta(days=8))
    assert (is_logged_in(ann), is_logged_in(bob)) == (False, True)
    action = {"action": "let_stay", "_selected_action": ann.player.pk}
    admin_client.post("/admin/accounts/player/", action)
    assert is_logged_in(ann)
