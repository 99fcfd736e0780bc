from datetime import timedelta

import pytest

from games.models import Notification
from games.social.services.notifications import clear_old_notifications, notify
from tests.client import refusal
from tests.decks import EASY_WIN
from tests.events.organising import entrant, new_event, news, ok, start, stop_after
from tests.races.racing import room, running

pytestmark = pytest.mark.usefixtures("clock", "easy_deals")


@pytest.fixture
def ann(account):
    return account("ann")


@pytest.fixture
def bob(account):
    return account("Bob")


def names(player, route):
    return [row["player"] for row in ok(player.get(route))["results"]]


def test_following(ann, bob, monkeypatch, account):
    for _ in range(2):
        ok(ann.put("following/BOB/"))
    assert (names(ann, "following/"), names(bob, "following/"), news(bob)) == (["Bob"], [], [])
    assert ok(ann.get("players/bob/"))["relation"] == "follow"
    assert refusal(ann.put("following/ann/")) == (403, "forbidden")
    assert refusal(ann.put("following/nobody/")) == (404, "not_found")
    monkeypatch.setattr("games.social.services.friends.MOST_RELATIONS", 1)
    account("cy")
    assert refusal(ann.put("following/cy/")) == (403, "forbidden")
    ok(ann.delete("following/bob/"))
    assert names(ann, "following/") == []


def test_a_block_keeps_someone_away(ann, bob):
    ok(bob.put("following/ann/"))
    invitation = {"player": " @Ann", "race": room(bob)}
    for _ in range(2):
        ok(bob.post("invitations/", invitation))
    [shown] = ok(ann.get("notifications/"))["results"]
    assert (shown["text"], shown["url"]) == (
        "Bob invites you to a room.",
        f"/race/{invitation['race']}/",
    )

    ok(ann.put("blocked/bob/"))
    assert (
        bob.post("invitations/", invitation).json()["message"] == "You cannot invite that player."
    )
    assert (news(ann), names(bob, "following/"), names(ann, "blocked/")) == ([], [], ["Bob"])
    tries = [f"races/{room(ann)}/join/", f"events/{new_event(ann, after=3600)}/join/"]
    assert [bob.post(route).status_code for route in tries] == [403, 403]
    assert bob.put("following/ann/").status_code == 403
    ok(ann.delete("blocked/bob/"))
    assert [bob.post(route).status_code for route in tries] == [200, 200]


def test_following_does_not_lift_a_block(ann, bob):
    ok(ann.put("blocked/bob/"))
    assert "You have blocked Bob." in ann.put("following/bob/").json()["message"]
    assert (names(ann, "blocked/"), names(ann, "following/")) == (["Bob"], [])


def test_only_someone_in_a_room_invites_to_it(ann, bob, account):
    asked = {"player": "bob", "race": room(account("cy"))}
    assert refusal(ann.post("invitations/", asked)) == (403, "forbidden")
    assert refusal(ann.post("invitations/", {"player": "bob"})) == (400, "malformed")


def test_a_challenge_is_sent_by_name_and_its_sender_hears_when_it_is_taken(clock, ann, bob):
    game = ann.play(ann.ranked_game(), *EASY_WIN)
    ok(ann.post("invitations/", {"player": "bob", "game": game["id"]}))
    assert ok(bob.get("notifications/"))["results"][0]["url"] == f"/challenge/{game['id']}/"
    for taker in (ann, bob):
        code = ok(taker.post("races/", {"against": "recording", "game": game["id"]}))["code"]
        clock.shift(timedelta(seconds=3))
        taker.play(taker.game({"id": ok(taker.get(f"races/{code}/"))["game"]}), "R")
    assert [each["text"] for each in ok(ann.get("notifications/"))["results"]] == [
        "Bob took your challenge."
    ]


def test_head_to_head(clock, ann, bob):
    _, anns, bobs = running(clock, ann, bob)
    stop_after(ann, anns, 5)
    stop_after(bob, bobs, 1)
    for player in (ann, bob):
        player.win_daily()
    code = new_event(ann, ann, bob)
    stop_after(ann, start(ann, code), 1)
    stop_after(bob, start(bob, code), 5)
    ok(ann.get(f"events/{code}/"))
    assert ok(ann.get("players/bob/"))["head_to_head"] == {
        "races": {"won": 1, "lost": 0, "tied": 0},
        "dailies": {"won": 0, "lost": 0, "tied": 1},
        "rounds": {"won": 0, "lost": 1, "tied": 0},
    }
    assert "<td>0</td><td>1</td><td>0</td>" in bob.client.get("/players/ann/").text
    ok(ann.put(f"events/{code}/removed/{entrant(ann, code, 'Bob')}/"))
    assert ok(ann.get("players/bob/"))["head_to_head"]["rounds"]["lost"] == 0
    assert ok(ann.get("players/ann/"))["head_to_head"] is None


def test_notifications_are_read_up_to_those_seen_and_cleared_in_time(clock, ann, monkeypatch):
    for subject in "abc":
        notify([ann.player.pk], Notification.Kind.EVENT_RESULT, "/", subject=subject)
    ids = [each["id"] for each in ok(ann.get("notifications/"))["results"]]
    assert 'data-unread="3"' in ann.client.get("/rules/").text
    ok(ann.post("notifications/read/", {"through": ids[1]}))
    listed = ok(ann.get("notifications/"))
    assert ([each["read"] for each in listed["results"]], listed["unread"]) == (
        [False, True, True],
        1,
    )
    monkeypatch.setattr("games.social.services.notifications.MOST_NOTIFICATIONS", 2)
    clear_old_notifications()
    assert [each["id"] for each in ok(ann.get("notifications/"))["results"]] == ids[:2]
    clock.shift(timedelta(days=30))
    clear_old_notifications()
    assert news(ann) == []
