"""Nothing is offered that the site's settings will refuse."""

import re

import pytest

from accounts.models import Invitation
from siteconfig.models import Settings
from tests.accounts.forms import signed_up
from tests.events.organising import new_event
from tests.server import ROOT

pytestmark = pytest.mark.sqlite_is_enough

OFFER = re.compile(r"\bsign up\b|/accounts/signup/", re.IGNORECASE)
# The form itself, and what is reached only through it.
SIGNING_UP = re.compile(r"account/(signup|signup_closed|applied)\.html$|/admin/|/migrations/")
GUARDED = re.compile(r"offers_sign_up|may_sign_up|if signup_url")


def sources(*patterns):
    paths = (path for pattern in patterns for path in ROOT.glob(pattern))
    return {p: p.read_text("utf-8") for p in paths if not SIGNING_UP.search(p.as_posix())}


def test_a_template_that_offers_sign_up_first_asks_whether_it_is_open():
    templates = sources("templates/**/*.html")
    offers = [p for p, text in templates.items() if re.search("account_signup|signup_url", text)]
    assert offers
    assert [path for path in offers if not GUARDED.search(templates[path])] == []


def test_no_script_or_refusal_offers_sign_up_since_they_are_the_same_on_every_site():
    texts = sources("static/js/**/*.js", "games/**/*.py")
    offer = re.compile(r'gettext\w*\(\s*"[^"]*\bsign up\b', re.IGNORECASE)
    assert [path for path, text in texts.items() if offer.search(text)] == []


@pytest.mark.parametrize("sign_up", ["open", "closed"])
def test_a_guest_is_offered_sign_up_only_where_it_is_open(api, sign_up):
    Settings(sign_up=sign_up).save()
    api.client.force_login(api.player)
    paths = ["/", "/me/", "/race/", "/clubs/", "/ladder/", "/leaderboards/", "/accounts/login/"]
    paths += ["/accounts/signup/nonsense/", f"/events/{new_event(api, after=600)}/"]
    offering = [path for path in paths if OFFER.search(api.client.get(path, follow=True).text)]
    assert offering == (paths if sign_up == "open" else [])


def test_the_login_page_offers_sign_up_to_someone_who_has_opened_an_invitation(
    transactional_db, client
):
    Settings(sign_up="invitation").save()
    assert not OFFER.search(client.get("/accounts/login/").text)
    client.get(f"/accounts/invitation/{Invitation.objects.create().code}/")
    assert OFFER.search(client.get("/accounts/login/").text)


def test_a_private_site_promises_nothing_to_guests(transactional_db):
    member = signed_up("ann")
    promises = {"/rules/": "no sign-up", "/race/": "Nobody needs", "/events/new/": "Guests may"}
    for is_private in (False, True):
        Settings(sign_up="closed", is_private=is_private).save()
        shown = [words in member.get(path).text for path, words in promises.items()]
        assert shown == [not is_private] * 3
