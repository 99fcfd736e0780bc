from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller
from allauth.account.models import EmailAddress
from django.test import Client

from accounts.models import Player
from tests.accounts.forms import (
    NEW,
    NEW_PASSWORD,
    ask_for_reset,
    can_log_in,
    link_in,
    reset_by,
    signed_up,
)
from tests.backends import free_port
from tests.client import PASSWORD

pytestmark = pytest.mark.django_db

OLD_ADDRESS, NEW_ADDRESS = "old@example.org", "new@example.org"


@pytest.fixture
def ann():
    return signed_up("ann", email=OLD_ADDRESS)


def change(client, address=NEW_ADDRESS, action="action_add"):
    return client.post("/accounts/email/", {"email": address, action: ""}, follow=True)


def reset_recipients(outbox):
    outbox.clear()
    for address in (OLD_ADDRESS, NEW_ADDRESS):
        ask_for_reset(address)
    return [mail.to[0] for mail in outbox]


def test_a_new_address_takes_over_only_once_it_is_confirmed(ann, mailoutbox):
    page = change(ann).text
    [mail] = mailoutbox
    assert mail.to == [NEW_ADDRESS]
    assert reset_recipients(mailoutbox) == [OLD_ADDRESS]
    assert (can_log_in(OLD_ADDRESS), can_log_in(NEW_ADDRESS)) == (True, False)
    assert OLD_ADDRESS in page

    assert NEW_ADDRESS in ann.get(link_in(mail)).text
    assert f"{NEW_ADDRESS} is confirmed" in ann.post(link_in(mail), follow=True).text
    assert reset_recipients(mailoutbox) == [NEW_ADDRESS]
    assert (can_log_in(OLD_ADDRESS), can_log_in(NEW_ADDRESS)) == (False, True)
    assert "no longer works" in ann.get(link_in(mail)).text


@pytest.mark.parametrize(
    "undo",
    [
        lambda ann, _: change(ann, action="action_remove"),
        lambda ann, _: change(ann, "third@example.org"),
        lambda ann, _: ann.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW}),
        lambda _, outbox: (ask_for_reset(OLD_ADDRESS), reset_by(outbox[-1])),
    ],
    ids=["cancelled", "replaced", "password changed", "password reset"],
)
def test_a_change_that_is_called_off_cannot_be_confirmed(ann, mailoutbox, undo):
    change(ann)
    undo(ann, mailoutbox)
    Client().post(link_in(mailoutbox[0]))
    assert Player.objects.get().email == OLD_ADDRESS


def test_anothers_link_logs_nobody_out(ann, mailoutbox):
    bob = signed_up("bob")
    change(ann)
    assert "not the account that you" in bob.get(link_in(mailoutbox[-1])).text
    assert "not the account that you" not in ann.get(link_in(mailoutbox[-1])).text
    page = bob.post(link_in(mailoutbox[-1]), follow=True)
    assert page.context["user"].username == "bob"
    assert Player.objects.get(email=NEW_ADDRESS).username == "ann"


def test_a_removed_address_gets_no_mail(ann, mailoutbox):
    assert "You have no email address" in change(ann, OLD_ADDRESS, "action_remove").text
    assert reset_recipients(mailoutbox) == []


def test_an_address_in_force_cannot_be_asked_for(ann, mailoutbox):
    signed_up("bob", email=NEW_ADDRESS)
    assert "Another account has" in change(ann).text
    assert "your address already" in change(ann, OLD_ADDRESS.upper()).text
    assert mailoutbox == []


def test_one_address_is_sent_only_a_few_links(ann, mailoutbox):
    pages = [change(ann, action="action_send").text for _ in range(6)]
    assert (len(mailoutbox), "several links" in pages[-1]) == (5, True)


def test_an_operators_address_works_in_any_case(mailoutbox):
    Player.objects.create_superuser("root", "Root@example.org", PASSWORD)
    ask_for_reset("root@EXAMPLE.org")
    reset_by(*mailoutbox)
    assert can_log_in("root@example.org", NEW_PASSWORD)


@pytest.mark.parametrize(
    ("configured", "origin"),
    [
        ({}, "http://127.0.0.1:8000"),
        ({"HOST_NAMES": ["*", "cards.lan"], "ALLOWED_HOSTS": ["*"]}, "http://cards.lan:8000"),
        ({"ALLOWED_HOSTS": ["localhost"]}, "http://localhost:8000"),  # as in a container
        ({"PUBLIC_URL": "https://cards.example.org"}, "https://cards.example.org"),
    ],
)
def test_links_take_nothing_from_the_host_header(ann, mailoutbox, settings, configured, origin):
    for name, value in configured.items():
        setattr(settings, name, value)
    sent = {"SERVER_NAME": "127.0.0.1", "SERVER_PORT": "8000", "HTTP_HOST": "LocalHost.:6666"}
    ann.post("/accounts/password/reset/", {"email": OLD_ADDRESS}, **sent)
    ann.post("/accounts/email/", {"email": NEW_ADDRESS, "action_add": ""}, **sent)
    assert [link_in(mail).partition("/accounts/")[0] for mail in mailoutbox] == [origin] * 2
    assert not any("6666" in mail.body for mail in mailoutbox)


def test_the_reset_is_in_our_own_words(ann, mailoutbox):
    assert "Check your mail" in ask_for_reset(OLD_ADDRESS).text
    [mail] = mailoutbox
    assert (mail.subject, mail.body[:10]) == ("Klondike: Reset your password", "Hello ann,")
    assert "Your new password is saved" in reset_by(mail).text
    assert "That link no longer works" in Client().get(link_in(mail)).text


@pytest.fixture
def smtp(settings):
    """A mail server on loopback, which takes mail until it is given a refusal to answer with."""

    async def handle_data(server, session, envelope):
        if not mailbox.refusal:
            mailbox.recipients += envelope.rcpt_tos
        return mailbox.refusal or "250 OK"

    mailbox = SimpleNamespace(recipients=[], refusal=None, handle_DATA=handle_data)
    mailbox.server = Controller(mailbox, "127.0.0.1", free_port(), ready_timeout=60)
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = mailbox.server.hostname, mailbox.server.port
    mailbox.server.start()
    yield mailbox
    if mailbox.server.server:
        mailbox.server.stop()


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["refuses", "is down"])
def test_mail_that_cannot_be_sent_is_owned_up_to_and_changes_nothing(ann, smtp, fault, caplog):
    change(ann)
    ask_for_reset(OLD_ADDRESS)
    if fault == "refuses":
        smtp.refusal = "554 No thanks"
    else:
        smtp.server.stop()
    for response in (change(ann, "third@example.org"), ask_for_reset(OLD_ADDRESS)):
        assert "We could not send the mail" in response.text
    assert smtp.recipients == [NEW_ADDRESS, OLD_ADDRESS]
    assert {row.email for row in EmailAddress.objects.all()} == {OLD_ADDRESS, NEW_ADDRESS}
    assert caplog.text.count("Could not send mail") == 2
