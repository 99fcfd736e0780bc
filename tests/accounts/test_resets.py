"""Who can get a link that resets a password."""

import re
from io import StringIO

import pytest
from django.contrib.auth.models import Permission
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.models import Player
from siteconfig.models import Settings
from tests.accounts.forms import (
    NEW_PASSWORD,
    ask_for_reset,
    can_log_in,
    is_logged_in,
    link_in,
    reset_at,
    reset_by,
    signed_up,
)
from tests.server import NO_SOLVER, PASSWORD, Server, Visitor

pytestmark = pytest.mark.django_db(transaction=True)

ADDRESS = "ann@example.org"


def reset_names(outbox):
    outbox.clear()
    ask_for_reset(ADDRESS)
    return [re.match(r"Hello (\w+)", message.body)[1] for message in outbox]


def test_an_address_from_sign_up_counts_only_once_confirmed(mailoutbox):
    ann = signed_up("ann", email=ADDRESS, confirms=False)
    [confirmation] = mailoutbox
    assert (is_logged_in(ann), can_log_in(ADDRESS), reset_names(mailoutbox)) == (True, False, [])
    ann.post(link_in(confirmation))
    assert (can_log_in(ADDRESS), reset_names(mailoutbox)) == (True, ["ann"])


def confirm_at_sign_up(outbox):
    signed_up("ann", email=ADDRESS, confirms=False)


def confirm_later(outbox):
    signed_up("ann").post("/accounts/email/", {"email": ADDRESS})


def confirm_to_sign_up(outbox):
    Settings(verifies_email=True).save()
    signed_up("ann", email=ADDRESS, confirms=False)


@pytest.mark.parametrize("ask", [confirm_at_sign_up, confirm_later, confirm_to_sign_up])
@pytest.mark.parametrize("is_stored_in_force", [False, True])
def test_an_unconfirmed_address_gives_way_to_its_owner(mailoutbox, ask, is_stored_in_force):
    signed_up("eve", email=ADDRESS, confirms=False)
    if is_stored_in_force:
        Player.objects.update(email=ADDRESS)
    ask(mailoutbox)
    link = link_in(mailoutbox[-1])
    assert ("That account will lose it" in Client().get(link).text) == is_stored_in_force
    Client().post(link)
    assert reset_names(mailoutbox) == ["ann"]
    assert can_log_in("eve")


def test_a_stored_unconfirmed_address_still_works_and_can_be_confirmed(account, mailoutbox):
    ann = account("ann", email=ADDRESS).client
    assert "You have not confirmed" in ann.get("/accounts/email/").text
    assert (can_log_in(ADDRESS), reset_names(mailoutbox)) == (True, ["ann"])
    ann.post("/accounts/email/", {"email": ADDRESS, "action_send": ""})
    ann.post(link_in(mailoutbox[-1]))
    assert "You have not confirmed" not in ann.get("/accounts/email/").text
    assert reset_names(mailoutbox) == ["ann"]
    reset_by(*mailoutbox)
    assert can_log_in(ADDRESS, NEW_PASSWORD)


def test_a_site_with_no_mail_says_so(settings, account):
    settings.EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
    ann = account("ann", email=ADDRESS).client
    pages = [ask_for_reset(ADDRESS), ask_for_reset("nobody@example.org")]
    pages.append(ann.post("/accounts/email/", {"email": "new@example.org"}, follow=True))
    fields = {"username": "bob", "password1": PASSWORD, "email": "bob@example.org"}
    pages.append(Client().post("/accounts/signup/", fields, follow=True))
    pages.append(Client().get("/accounts/password/reset/done/", follow=True))
    for page in pages:
        assert "This site sends no mail" in page.text
        assert not re.search('on its way|We have sent|type="email"', page.text)
    assert 'type="email"' not in Client().get("/accounts/signup/").text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("env", "is_printed"),
    [({}, False), ({"KLONDIKE_SMTP_URL": "console"}, True), ({"KLONDIKE_DEBUG": "on"}, True)],
)
@pytest.mark.sqlite_is_enough
def test_mail_is_printed_only_on_request(tmp_path, env, is_printed):
    server = Server(tmp_path, **NO_SOLVER, **env).start()
    try:
        server.shell(f"Player.objects.create_superuser('root', {ADDRESS!r})")
        Visitor(server).submit("/accounts/password/reset/", email=ADDRESS)
    finally:
        server.process.terminate()
    output = server.process.communicate()[0] + server.log.read_text()
    assert ("/reset/key/" in output) == is_printed


def reset_link(name):
    call_command("reset_link", name, stdout=(printed := StringIO()))
    return printed.getvalue().strip()


def test_the_command_prints_a_link_that_works_once(settings):
    settings.PUBLIC_URL = "http://testserver"
    signed_up("José")
    link = reset_link("josé")
    assert link.startswith("http://testserver/accounts/password/reset/key/")
    reset_at(link)
    assert can_log_in("José", NEW_PASSWORD)
    assert "no longer works" in Client().get(link).text


def test_the_command_refuses_those_who_cannot_log_in(account, api):
    account("eve", is_active=False)
    for name, why in [("nobody", "no account"), ("eve", "banned"), (api.player.username, "guest")]:
        with pytest.raises(CommandError, match=why):
            reset_link(name)


def test_only_a_superuser_makes_links_in_the_admin(admin_client, account):
    ann, moderator = account("ann"), account("mod", is_staff=True)
    moderator.player.user_permissions.set(Permission.objects.filter(codename="change_player"))
    action = {"action": "make_reset_links", "_selected_action": ann.player.pk}
    assert "/key/" not in moderator.client.post("/admin/accounts/player/", action, follow=True).text
    page = admin_client.post("/admin/accounts/player/", action).text
    reset_at(re.search(r"/accounts/password/reset/key/[\w-]+/", page)[0])
    assert can_log_in("ann", NEW_PASSWORD)
