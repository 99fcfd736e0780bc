"""What Together says is on, who is here, and what it offers."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Ticket
from games.races.services import quick_match
from games.social.services import presence
from tests.client import Api
from tests.decks import EASY_WIN
from tests.events.organising import ok
from tests.races.racing import matched, room, running

pytestmark = pytest.mark.usefixtures("clock", "easy_deals")


def now(viewer):
    return viewer.client.get("/together/now/").text


def here(viewer):
    return re.findall(r'data-invite="(\w+)"', now(viewer))


def sought(viewer):
    return re.findall(r'data-find="(\d)"', now(viewer))


def visit(*visitors):
    """Each has a page open for one renewal."""
    for each in visitors:
        presence.page_opened(each.player.pk)
    presence.renew()
    for each in visitors:
        presence.page_closed(each.player.pk)


def test_only_those_who_follow_each_other_see_who_is_here(account):
    ann, bob = account("ann"), account("bob")
    visit(ann, bob)
    ok(ann.put("following/bob/"))
    assert here(ann) == here(bob) == []
    ok(bob.put("following/ann/"))
    assert (here(ann), here(bob)) == (["bob"], ["ann"])
    ok(bob.put("blocked/ann/"))
    assert here(ann) == here(bob) == []


@pytest.mark.slow
@pytest.mark.sqlite_is_enough  # Redis expires keys by its own clock
def test_a_friend_who_has_closed_their_page_is_soon_gone(account, clock):
    ann, bob = account("ann"), account("bob")
    ok(ann.put("following/bob/"))
    ok(bob.put("following/ann/"))
    assert here(ann) == []
    visit(bob)
    for expected in (["bob"], []):
        clock.shift(timedelta(seconds=20))
        presence.renew()
        assert here(ann) == expected


@pytest.mark.slow
def test_a_private_rooms_code_is_shown_to_its_players_and_while_an_invitation_stands(
    account, clock
):
    ann, bob, cat = (account(name) for name in ("ann", "bob", "cat"))
    code = room(ann)
    ok(ann.post("invitations/", {"player": "bob", "race": code}))
    assert [code in now(each) for each in (ann, bob, cat, Api())] == [True, True, False, False]
    assert "ann invites you to a room." in now(bob)
    ok(cat.post(f"races/{code}/join/"))
    ok(ann.post(f"races/{code}/start/"))
    assert [code in now(each) for each in (ann, bob, cat, Api())] == [True, False, True, False]


@pytest.mark.slow
def test_a_quick_match_can_be_watched_and_a_private_race_is_not_listed(account, clock):
    private, *_ = running(clock, account("ann"), account("bob"))
    public, *_ = matched(clock, account("cat"), account("dan"))
    assert (public in now(Api()), private in now(Api())) == (True, False)


@pytest.mark.slow
def test_others_see_that_a_person_waits_but_not_a_program_or_a_closed_tab(account, api):
    ann, bob = account("ann"), account("bob")
    ok(api.post("quick-match/", {"draw": 1}))
    ok(ann.post("quick-match/", {"draw": 3}))
    assert (sought(ann), sought(bob), sought(Api())) == ([], ["3"], ["3"])
    quick_match.page_closed(ann.player.pk)
    quick_match.save_heartbeats()
    assert sought(bob) == []
    assert ok(bob.post("quick-match/", {"draw": 3})) == {"queued": True, "race": None}


@pytest.mark.slow
def test_a_reloaded_page_keeps_its_place_in_the_queue(account, clock):
    ann, joined_at = account("ann"), timezone.now()
    ok(ann.post("quick-match/"))
    clock.shift(timedelta(seconds=5))
    for news in (quick_match.page_closed, quick_match.heard_from):
        news(ann.player.pk)
        quick_match.save_heartbeats()
    assert (sought(Api()), Ticket.objects.get().joined_at) == (["1"], joined_at)


@pytest.mark.slow
@pytest.mark.usefixtures("no_daily_today")
def test_a_recording_is_offered_only_while_one_is_new_to_the_viewer(account, clock):
    ann, bob = account("ann"), account("bob")

    def offered(viewer):
        page = viewer.client.get("/together/").text
        return set(re.findall(r'data-recorded-draws="(.*?)"', page))

    assert "recording" not in bob.client.get("/together/").text
    game = ann.play(ann.ranked_game(), *EASY_WIN[:5])
    clock.shift(timedelta(seconds=45))
    ann.play(game, *EASY_WIN[5:])
    assert (offered(ann), offered(bob), offered(Api())) == (set(), {"1"}, {"1"})
    code = ok(bob.post("races/", {"against": "recording"}))["code"]
    assert "data-no-recording" in bob.client.get(f"/race/{code}/").text
