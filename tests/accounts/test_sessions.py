"""Staying logged in, getting back to a page, and what a player is told once a login has ended."""

import html
import re
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.test import Client

from tests.accounts.forms import NEW, hidden_fields, is_logged_in, signed_up, strict_browser
from tests.client import PASSWORD, Api, refusal

pytestmark = pytest.mark.usefixtures("clock")


def new_guest():
    client = Client()
    client.post("/guest/")
    return client


def logged_in():
    signed_up("ann")
    client = Client()
    client.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    return client


@pytest.mark.parametrize("arrive", [new_guest, logged_in])
def test_a_session_lasts_400_days_from_the_last_visit(arrive, clock):
    client = arrive()
    for _ in range(2):
        clock.shift(timedelta(days=399))
        answer = client.get("/api/v1/games/")
        assert answer.status_code == 200
        assert answer.cookies["klondike_session"]["max-age"] == 400 * 24 * 3600
        assert "klondike_session" not in client.get("/api/v1/games/").cookies  # so, not saved
    clock.shift(timedelta(days=401))
    assert client.get("/api/v1/games/").status_code == 401


def test_a_page_opens_though_its_session_cannot_be_renewed(clock):
    def full_disk(execute, sql, *rest):
        if sql.startswith("UPDATE"):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    guest = new_guest()
    clock.shift(timedelta(days=7))
    with connection.execute_wrapper(full_disk):
        assert guest.get("/rules/").status_code == 200
    assert "klondike_session" in guest.get("/rules/").cookies


def test_a_cookie_from_before_a_password_change_is_worthless():
    ann = signed_up("ann")
    copied = strict_browser(ann)
    ann.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW})
    late = copied.get("/api/v1/games/")
    assert (is_logged_in(ann), late.status_code) == (True, 401)
    assert "klondike_session" not in late.cookies  # or another tab's request would drop the new one


def link(page, text):
    return html.unescape(re.search(rf'<a [^>]*href="([^"]*)"[^>]*>{text}</a>', page.text)[1])


@pytest.mark.parametrize("clicks", [["Log in"], ["Sign up"], ["Sign up", "Log in"]], ids=str)
def test_logging_in_and_signing_up_lead_back_to_the_page(clicks):
    signed_up("ann")
    visitor, start = Client(), "/leaderboards/scores/?draw=3&scoring=vegas"
    form = start
    for text in clicks:
        form = link(visitor.get(form), text)
    fields = {"login": "ann", "password": PASSWORD, "username": "bob", "password1": PASSWORD}
    fields |= {name: html.unescape(value) for name, value in hidden_fields(visitor, form).items()}
    assert visitor.post(form.partition("?")[0], fields).url == start


@pytest.mark.parametrize(("wanted", "reached"), [("/rules/", "/rules/"), ("//example.org/", "/")])
def test_a_login_form_left_open_while_another_tab_logged_in_just_goes_on(wanted, reached):
    signed_up("ann")
    browser = strict_browser()
    tabs = [hidden_fields(browser, f"/accounts/login/?next={wanted}") for _ in range(2)]
    for fields in tabs:
        fields |= {"login": "ann", "password": PASSWORD}
        page = browser.post("/accounts/login/", fields, follow=True)
    assert (page.status_code, page.redirect_chain[-1][0]) == (200, reached)


def test_an_expired_form_leads_to_a_fresh_one():
    page = strict_browser(signed_up("ann")).post("/accounts/delete/", {"password": PASSWORD})
    assert (page.status_code, link(page, "Open the form again")) == (403, "/accounts/delete/")


def test_the_api_refuses_a_page_in_a_players_words():
    from_a_page = {"X-CSRFToken": "stale"}
    logged_out = Client().get("/api/v1/games/", headers=from_a_page)
    expired = strict_browser(new_guest()).post(
        "/api/v1/games/", {}, "application/json", headers=from_a_page
    )
    assert [refusal(logged_out), refusal(expired)] == [(401, "unauthorized"), (403, "forbidden")]
    assert logged_out.json()["message"].startswith("You are no longer logged in.")
    assert expired.json()["message"].startswith("This page has expired.")
    assert Api().get("games/").json()["message"].startswith("Send a token")
