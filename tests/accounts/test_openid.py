"""Logging in through an OpenID provider that runs on loopback."""

import pytest
from django.test import Client

from accounts.models import Player
from siteconfig.models import Settings
from tests.accounts.forms import NEW, ask_for_reset, is_logged_in, reset_by, signed_up
from tests.accounts.openid import joined, through_provider
from tests.client import PASSWORD

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.usefixtures("provider"),
    pytest.mark.sqlite_is_enough,
]


def test_a_guest_signs_up_keeps_their_game_and_logs_in_elsewhere():
    client = Client()
    client.post("/guest/")
    game = client.post("/api/v1/games/", {"number": 1}, "application/json").json()["id"]
    assert "Continue with Acme" in client.get("/accounts/login/").text
    assert 'value="José"' in through_provider(client, "?next=/daily/", sub="1").text
    assert "reserved" in client.post("/accounts/oidc/name/", {"username": "staff"}).text
    assert client.post("/accounts/oidc/name/", {"username": "José"}).url == "/daily/"
    assert Player.objects.get(username="José").email == "jose@example.org"

    phone = Client()
    through_provider(phone, sub="1")
    for device in (client, phone):
        assert device.get(f"/api/v1/games/{game}/").status_code == 200


def test_an_address_opens_no_other_account_and_is_kept_only_if_proven():
    signed_up("ann", email="jose@example.org")
    for name, sub in (("bob", "1"), ("cat", "2")):
        assert name in joined(name, sub).get("/accounts/").text
        assert Player.objects.get(username=name).email == ""


def test_closed_sign_up_holds_unless_the_provider_admits_all(provider):
    Settings(sign_up="closed").save()
    assert not is_logged_in(joined("bob", "1"))
    provider.settings["admits_all"] = True
    provider.save()
    assert "Continue with Acme" in Client().get("/accounts/signup/").text
    assert is_logged_in(joined("bob", "1"))


def test_an_account_connects_a_provider_until_its_password_is_reset(mailoutbox):
    ann, phone = signed_up("ann", email="ann@example.org"), Client()
    assert "It is connected." in through_provider(ann, "?process=connect", sub="2").text
    assert "another account" in through_provider(signed_up("bob"), "?process=connect", sub="2").text
    through_provider(phone, sub="2")
    assert "<bdi>ann</bdi>" in phone.get("/accounts/").text
    ask_for_reset("ann@example.org")
    reset_by(mailoutbox[0])
    assert "Choose your name" in through_provider(Client(), sub="2").text


def test_an_account_with_no_password_keeps_a_way_in():
    client = joined("bob", "1")
    connection = {"account": Player.objects.get(username="bob").socialaccount_set.get().pk}
    assert "Set a password first" in client.post("/accounts/oidc/", connection).text
    assert "Set a password" in client.get("/accounts/password/change/", follow=True).text
    client.post("/accounts/password/set/", NEW)
    assert "It is disconnected." in client.post("/accounts/oidc/", connection, follow=True).text


def test_an_account_with_no_password_is_deleted_by_its_name():
    client = joined("José", "1")
    assert "That is not your name." in client.post("/accounts/delete/", {"name": PASSWORD}).text
    client.post("/accounts/delete/", {"name": "josé"})
    assert not Player.objects.filter(username="José").exists()


def test_a_banned_player_stays_out():
    joined("bob", "1")
    Player.objects.filter(username="bob").update(is_active=False)
    through_provider(client := Client(), sub="1")
    assert not is_logged_in(client)


def test_a_refusal_a_stale_answer_and_wrong_settings_are_explained(provider):
    pages = [through_provider(Client(), action="deny")]
    pages.append(Client().get("/accounts/oidc/acme/login/callback/?code=1&state=2"))
    provider.secret = "wrong"
    provider.save()
    pages.append(through_provider(Client(), sub="1"))
    provider.settings["server_url"] += "/nothing"
    provider.save()
    assert "cannot be reached" in Client().post("/accounts/oidc/acme/login/").text
    assert all("did not confirm who you are" in page.text for page in pages)
    assert Client().post("/accounts/oidc/other/login/").status_code == 404


def test_a_deleted_provider_leaves_no_connection_for_its_successor(provider, admin_client):
    joined("bob", "1")
    admin_client.post(f"/admin/accounts/provider/{provider.pk}/delete/", {"post": "yes"})
    assert not Player.objects.get(username="bob").socialaccount_set.exists()


def test_going_back_to_a_finished_login_leads_to_the_table():
    assert joined("bob", "1").get("/accounts/oidc/acme/login/callback/?code=1&state=2").url == "/"
