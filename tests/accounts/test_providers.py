"""An operator's OpenID providers: whom each admits, and what happens when one changes or fails."""

from datetime import timedelta

import pytest
from django.test import Client

from accounts.models import Player, Provider
from accounts.provider_policy import Policy
from siteconfig.models import Settings
from tests.accounts.forms import NEW, is_logged_in, signed_up
from tests.accounts.openid import callback_from_provider, joined, through_provider
from tests.accounts.provider import Provider as LoopbackProvider
from tests.accounts.provider import running_provider

pytestmark = [
    pytest.mark.slow,
    pytest.mark.django_db(transaction=True),
    pytest.mark.usefixtures("provider"),
    pytest.mark.sqlite_is_enough,
]

GOOGLE = "https://accounts.google.com"


def name_after_logging_in(sub, **options):
    through_provider(client := Client(), sub=sub, **options)
    return client.get("/accounts/").context["user"].username if is_logged_in(client) else None


def test_the_same_subject_at_another_issuer_is_another_person(save_provider):
    joined("ann", "1")
    with running_provider() as other:
        assert "connected to it: 1" in save_provider(issuer=other).text
        assert name_after_logging_in("1") is None
        joined("bob", "1")
        assert name_after_logging_in("1") == "bob"
    save_provider()
    assert name_after_logging_in("1") == "ann"


def test_a_provider_cannot_claim_to_be_another_issuer(acme, save_provider, caplog):
    joined("ann", "1")
    with running_provider(clone := LoopbackProvider()) as other:
        clone.discovery = {"issuer": acme.url}
        save_provider(issuer=other)
        assert Client().post("/accounts/oidc/acme/login/").status_code == 424
    assert f"its issuer is '{acme.url}'" in caplog.text


def test_a_connection_from_a_former_issuer_is_no_way_in(save_provider):
    ann = joined("ann", "1")
    with running_provider() as other:
        save_provider(issuer=other)
        through_provider(ann, "?process=connect", sub="1")
    assert ann.get("/accounts/oidc/").text.count("No longer works") == 1
    dead, working = Player.objects.get(username="ann").socialaccount_set.order_by("pk")
    assert "Set a password first" in ann.post("/accounts/oidc/", {"account": working.pk}).text
    assert ann.post("/accounts/oidc/", {"account": dead.pk}).status_code == 302


def test_the_longest_subject_works(acme):
    acme.users["x" * 255] = {}
    assert is_logged_in(joined("ann", "x" * 255))


@pytest.mark.parametrize(
    ("requirement", "admitted"),
    [
        ({"domains": "@Example.org, example.com"}, "1"),  # 2 is there too, but unverified
        ({"claim": "groups = players", "scopes": "groups"}, "3"),
    ],
)
def test_a_provider_can_require_a_domain_or_a_claim(save_provider, requirement, admitted):
    Settings(sign_up="closed").save()
    save_provider(admits_all="on", **requirement)
    assert [sub for sub in "123" if is_logged_in(joined(f"player{sub}", sub))] == [admitted]
    refusal = through_provider(Client(), sub="2")
    assert (refusal.status_code, "may not use this site" in refusal.text) == (403, True)
    leaving = Client().post("/accounts/oidc/acme/login/")["Refresh"]
    assert ("groups" in leaving) == ("scopes" in requirement)


def test_a_requirement_holds_for_older_accounts_and_for_connecting(save_provider):
    joined("eve", "3")
    save_provider(domains="example.org")
    assert name_after_logging_in("3") is None
    through_provider(signed_up("bob"), "?process=connect", sub="2")
    assert not Player.objects.get(username="bob").socialaccount_set.exists()


def test_at_google_a_domain_means_an_account_that_it_manages():
    policy = Policy(GOOGLE, admits_all=True, domains="example.org")
    personal = {"email": "ann@example.org", "email_verified": True}
    assert (policy.allows(personal), policy.allows(personal | {"hd": "example.org"})) == (
        False,
        True,
    )


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"issuer": GOOGLE, "admits_all": "on"}, "Require a domain or a claim"),
        ({"issuer": "https://login.microsoftonline.com/common/v2.0"}, "stand for every tenant"),
        ({"issuer": "https://login.microsoftonline.com/Organizations"}, "stand for every tenant"),
        ({"claim": "groups"}, "Give a name and a value"),
        ({"domains": "https://example.org"}, "valid domain name"),
    ],
)
def test_an_unsafe_or_hopeless_provider_is_refused(save_provider, fields, error):
    assert error in save_provider("other", **fields).text
    assert Provider.objects.count() == 1


def test_a_stored_provider_that_admits_all_of_google_admits_nobody(provider):
    Settings(sign_up="closed").save()
    provider.settings |= {"server_url": GOOGLE, "admits_all": True}
    provider.save()
    assert "Continue with" not in Client().get("/accounts/signup/").text
    assert not provider.policy.opens_sign_up


def test_two_providers_may_share_a_client_id(save_provider):
    with running_provider() as other:
        save_provider("other", issuer=other)
        joined("ann", "1")
        joined("bob", "1", short_name="other")
        assert name_after_logging_in("1") == "ann"
        assert name_after_logging_in("1", short_name="other") == "bob"


@pytest.mark.parametrize(
    "offered", [None, ["client_secret_basic"], ["client_secret_basic", "client_secret_post"]]
)
def test_a_client_may_be_registered_for_basic_authentication(acme, save_provider, offered):
    acme.takes_basic, acme.secret = True, "a+b:c%41"
    acme.discovery = {"token_endpoint_auth_methods_supported": offered} if offered else {}
    save_provider(secret=acme.secret)
    assert is_logged_in(joined("ann", "1"))


@pytest.mark.parametrize("fault", ["gone", "incomplete"])
def test_discovery_that_fails_in_the_callback_is_explained(acme, provider, caplog, fault):
    callback = callback_from_provider(client := Client(), sub="1")
    if fault == "gone":
        provider.settings["server_url"] += "/nothing"
        provider.save()
    acme.discovery = {"token_endpoint": None}
    answer = client.get(callback)
    assert (answer.status_code, "cannot be reached" in answer.text) == (424, True)
    assert "Could not read the configuration of acme" in caplog.text


def test_a_providers_error_is_logged_on_one_line(caplog):
    through_provider(Client(), error="unauthorized_client")
    assert caplog.messages[0] == r"Acme refused a login: 'unauthorized_client', 'Not\nyou'"


def test_a_name_must_be_chosen_while_the_providers_word_is_fresh(clock, provider):
    late, orphan = Client(), Client()
    through_provider(late, sub="1")
    clock.shift(timedelta(hours=2))
    assert late.post("/accounts/oidc/name/", {"username": "ann"}).url == "/accounts/login/"
    through_provider(orphan, sub="1")
    provider.delete()
    assert orphan.post("/accounts/oidc/name/", {"username": "ann"}).url == "/accounts/login/"


def test_deleting_a_provider_names_those_whom_it_would_strand(provider, admin_client):
    joined("ann", "1")
    joined("bob", "2").post("/accounts/password/set/", NEW)
    page = admin_client.get(f"/admin/accounts/provider/{provider.pk}/delete/").text
    assert "disconnects 2 accounts" in page
    assert ("<bdi>ann</bdi>" in page, "<bdi>bob</bdi>" in page) == (True, False)
    in_bulk = {"action": "delete_selected", "_selected_action": provider.pk, "post": "yes"}
    admin_client.post("/admin/accounts/provider/", in_bulk)
    assert Provider.objects.exists()


def test_an_unconfirmed_claim_on_an_address_does_not_cost_its_owner_it():
    signed_up("eve", email="jose@example.org", confirms=False)
    joined("jose", "1")
    assert Player.objects.get(email="jose@example.org").username == "jose"
