from datetime import timedelta

import pytest
from django.test import Client

from accounts.models import Player
from accounts.services import issue_token
from tests.accounts.forms import (
    NEW_PASSWORD,
    ask_for_reset,
    can_log_in,
    is_logged_in,
    reset_by,
    signed_up,
)
from tests.client import PASSWORD, Api

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def ann(db):
    return signed_up("ann", email="ann@example.org")


def guess(times):
    for _ in range(times):
        can_log_in("ann", "wrong")


def test_the_lock_is_on_the_account_however_it_is_reached(time_machine):
    signed_up("bob")
    ways = [("ann", "localhost"), ("ANN", "localhost:1"), ("Ann", "LOCALHOST")]
    ways += [("ann@example.org", "127.0.0.1"), ("ANN@example.org", "localhost.")]
    time_machine.move_to("2030-01-01 12:00Z", tick=False)
    for login, host in ways:
        can_log_in(login, "wrong", Host=host)
    assert [can_log_in("ann", Host="localhost:2"), can_log_in("bob")] == [False, True]
    time_machine.shift(timedelta(minutes=5))
    assert can_log_in("ann")


def test_logins_that_succeed_do_not_count():
    guess(4)
    assert all(can_log_in("ann") for _ in range(6))


def test_a_reset_lifts_the_lock(mailoutbox):
    guess(5)
    ask_for_reset("ann@example.org")
    reset_by(*mailoutbox)
    assert can_log_in("ann", NEW_PASSWORD)


def test_a_reset_revokes_the_accounts_tokens_and_sessions(ann, mailoutbox):
    signed_up("bob")
    programs = [Api(token=issue_token(player)) for player in Player.objects.order_by("pk")]
    ask_for_reset("ann@example.org")
    reset_by(*mailoutbox)
    assert [program.get("games/").status_code for program in programs] == [401, 200]
    assert not is_logged_in(ann)


def test_the_deletion_page_is_no_place_to_guess(ann):
    answers = [ann.post("/accounts/delete/", {"password": "x"}).status_code for _ in range(11)]
    assert answers == [200] * 10 + [429]


def test_a_banned_player_is_told_so():
    Player.objects.update(is_active=False)
    page = Client().post("/accounts/login/", {"login": "ann", "password": PASSWORD}, follow=True)
    assert "This account is banned" in page.text
