"""A form that is sent twice, or whose answer is reloaded."""

import re
from datetime import timedelta

import pytest
from django.core.cache import cache
from knox.models import AuthToken

from accounts.models import Player
from tests.accounts.forms import NEW, hidden_fields, is_logged_in, signed_up, strict_browser
from tests.client import PASSWORD, Api, together

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(params=["at once", "first answer dropped", "first answer's cookies kept"])
def double_click(request):
    """Sends a page's form twice. Gives the browser, and the page that it ends on."""

    def send(client, path, button="", to=None, **fields):
        browser = strict_browser(client)
        fields |= hidden_fields(browser, path, button)
        first = browser if request.param.endswith("kept") else strict_browser(browser)
        clicks = [lambda each=each: each.post(to or path, fields) for each in (first, browser)]
        _, answer = together(*clicks) if request.param == "at once" else [c() for c in clicks]
        assert answer.status_code == 302
        return browser, browser.get(answer.url, follow=True)

    return send


@pytest.mark.parametrize("as_guest", [False, True])
def test_sign_up(double_click, api, as_guest):
    visitor = Api(api.player if as_guest else None).client
    fields = {"username": "ann", "password1": PASSWORD, "email": "ann@example.org"}
    browser, page = double_click(visitor, "/accounts/signup/?next=/rules/", **fields)
    assert (is_logged_in(browser), page.request["PATH_INFO"]) == (True, "/rules/")
    assert (Player.objects.get(username="ann") == api.player) == as_guest


def test_log_in(double_click, api):
    signed_up("ann")
    fields = {"login": "ann", "password": PASSWORD}
    browser, _ = double_click(Api(api.player).client, "/accounts/login/", **fields)
    assert is_logged_in(browser)
    assert Player.objects.get().username == "ann"


def test_the_cache_holds_no_cookie(double_click, settings):
    settings.CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
    signed_up("ann")
    browser, _ = double_click(None, "/accounts/login/", login="ann", password=PASSWORD)
    stored = {key: value for key, value in cache._cache.items() if ":form:" in key}
    assert stored
    for name in ("klondike_session", "klondike_csrf"):
        assert browser.cookies[name].value not in repr(stored)


def test_change_password(double_click):
    path = "/accounts/password/change/"
    browser, page = double_click(signed_up("ann"), path, oldpassword=PASSWORD, **NEW)
    assert is_logged_in(browser)
    assert "Your password is changed" in page.text


def test_ask_for_a_reset(double_click, mailoutbox):
    signed_up("ann", email="ann@example.org")
    double_click(None, "/accounts/password/reset/", email="ann@example.org")
    assert len(mailoutbox) == 1


def test_delete(double_click):
    _, page = double_click(signed_up("ann"), "/accounts/delete/", password=PASSWORD)
    assert "have been deleted" in page.text


def token_on(page):
    return re.findall(r'"new-token">(\w+)', page.text)


def test_make_a_token(double_click):
    _, page = double_click(signed_up("ann"), "/accounts/", "Make a token")
    [token] = token_on(page)
    assert (AuthToken.objects.count(), Api(token=token).get("games/").status_code) == (1, 200)


def test_a_new_token_outlasts_a_reload_for_a_while_and_is_stored_nowhere(clock):
    ann = signed_up("ann")
    answer = ann.post("/accounts/", hidden_fields(ann, "/accounts/", "Make a token"))
    assert answer.status_code == 302
    [token] = token_on(ann.get(answer.url))
    assert token_on(ann.get(answer.url)) == [token]
    assert token_on(Api(Player.objects.get()).client.get(answer.url)) == []
    kept = [answer.url, ann.cookies, dict(ann.session), list(AuthToken.objects.values())]
    assert token not in repr(kept)
    clock.shift(timedelta(minutes=6))
    assert token_on(ann.get(answer.url)) == []


def test_a_form_filled_in_afresh_is_no_repeat():
    ann = signed_up("ann")
    for _ in range(2):
        ann.post("/accounts/", hidden_fields(ann, "/accounts/", "Make a token"))
    assert AuthToken.objects.count() == 2


def test_another_browser_is_not_handed_the_answer():
    signed_up("ann")
    own, other = strict_browser(), strict_browser()
    other.get("/")
    fields = {"login": "ann", "password": PASSWORD, **hidden_fields(own, "/accounts/login/")}
    assert [each.post("/accounts/login/", fields).status_code for each in (own, other)] == [
        302,
        403,
    ]
    assert not is_logged_in(other)
