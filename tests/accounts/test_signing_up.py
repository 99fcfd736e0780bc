"""Sign-up that is closed, by invitation, or waits for an address to be confirmed."""

from datetime import timedelta

import pytest
from django.test import Client

from accounts.models import Application, Invitation, Player
from siteconfig.models import Settings
from tests.accounts.forms import can_log_in, is_logged_in, link_in, signed_up
from tests.client import PASSWORD

pytestmark = pytest.mark.usefixtures("clock")


def accounts():
    return [each.username for each in Player.objects.filter(is_guest=False).order_by("pk")]


def sign_up(client, name, **fields):
    fields |= {"username": name, "password1": PASSWORD}
    return client.post("/accounts/signup/", fields, follow=True).text


def invited(invitation):
    client = Client()
    client.get(f"/accounts/invitation/{invitation.code}/")
    return client


def guest_with_a_game():
    client = Client()
    client.post("/guest/")
    return client, client.post("/api/v1/games/", {"number": 1}, "application/json").json()["id"]


def test_closed_sign_up_leaves_guests_and_accounts_alone():
    signed_up("ann")
    Settings(sign_up="closed").save()
    client = invited(Invitation.objects.create())
    assert "Sign-up is closed." in sign_up(client, "bob")
    assert 'class="sign-up"' not in client.get("/").text
    assert (accounts(), can_log_in("ann")) == (["ann"], True)
    assert guest_with_a_game()


def test_an_invitation_admits_as_many_as_it_has_places():
    Settings(sign_up="invitation").save()
    invitation = Invitation.objects.create(places=2)
    assert "Sign-up is by invitation." in sign_up(Client(), "eve")
    clients = [invited(invitation) for _ in range(3)]
    assert "That name is reserved." in sign_up(clients[0], "admin")  # which uses no place
    for client, name in zip(clients, ("ann", "bob", "cat"), strict=True):
        sign_up(client, name)
    assert accounts() == ["ann", "bob"]


def test_an_invitation_runs_out(clock):
    Settings(sign_up="invitation").save()
    invitation = Invitation.objects.create()
    clock.shift(timedelta(days=14))
    page = Client().get(f"/accounts/invitation/{invitation.code}/", follow=True).text
    assert "That invitation has been used, or has run out." in page


@pytest.fixture
def verifying():
    Settings(name="Card Room", verifies_email=True).save()


def test_a_guest_plays_on_until_the_link_is_confirmed(verifying, mailoutbox):
    client, game = guest_with_a_game()
    assert "This field is required." in sign_up(client, "ann")
    sign_up(client, "ann", email="typo@example.org")
    assert "ann@example.org" in sign_up(client, "ann", email="ann@example.org", next="/daily/")
    assert mailoutbox[1].subject == "Card Room: Finish signing up"
    client.get(link_in(mailoutbox[1]))  # as a mail scanner would
    assert (accounts(), can_log_in("ann")) == ([], False)

    assert client.post(link_in(mailoutbox[1])).url == "/daily/"
    assert is_logged_in(client)
    assert client.get(f"/api/v1/games/{game}/").status_code == 200
    assert Player.objects.get().emailaddress_set.get().verified
    for mail in mailoutbox:
        assert "That link no longer works" in Client().post(link_in(mail)).text
    assert accounts() == ["ann"]


def test_a_link_opened_elsewhere_makes_the_account_but_logs_nobody_in(verifying, mailoutbox):
    client, game = guest_with_a_game()
    sign_up(client, "ann", email="ann@example.org")
    phone = Client()
    assert "Your account is ready." in phone.post(link_in(mailoutbox[0]), follow=True).text
    assert (is_logged_in(phone), can_log_in("ann")) == (False, True)
    assert Player.objects.get().games.get().public_id == game


def test_a_link_lasts_three_days(verifying, mailoutbox, clock):
    sign_up(Client(), "ann", email="ann@example.org")
    clock.shift(timedelta(days=3))
    assert "more than three days old" in Client().post(link_in(mailoutbox[0])).text
    sign_up(Client(), "bob", email="bob@example.org")
    assert (accounts(), Application.objects.get().name) == ([], "bob")


def test_an_invitation_goes_with_the_link(mailoutbox):
    Settings(sign_up="invitation", verifies_email=True).save()
    invitation = Invitation.objects.create()
    for name in ("ann", "bob"):
        sign_up(invited(invitation), name, email=f"{name}@example.org")
    pages = [Client().post(link_in(mail), follow=True).text for mail in mailoutbox]
    assert accounts() == ["ann"]
    assert "That invitation has been used" in pages[1]


def test_older_accounts_need_no_address():
    signed_up("ann")
    Settings(verifies_email=True).save()
    assert can_log_in("ann")
