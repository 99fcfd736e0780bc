"""An invitation is sent only if it can be accepted, and lasts only while it can."""

import pytest

from accounts.services import delete_player
from games.models import Race
from games.moderation.services.rulings import set_banned
from games.races.services.rooms import LONGEST_IDLE, clean_up_lobbies
from tests.client import refusal
from tests.decks import EASY_WIN
from tests.events.organising import new_club, news, ok
from tests.races.racing import challenge_taken, look, room

pytestmark = pytest.mark.usefixtures("clock", "easy_deals")


@pytest.fixture
def people(account):
    return [account(name) for name in ("ann", "bob", "cy")]


def invite(sender, name, **to):
    return sender.post("invitations/", {"player": name, **to})


def why_not(sender, name, **to):
    answer = invite(sender, name, **to)
    assert answer.status_code == 403
    return answer.json()["message"]


def test_nobody_is_invited_to_a_room_that_would_refuse_them(people, account):
    ann, bob, cy = people
    code = room(ann, bob, cy)
    assert why_not(ann, "cy", race=code) == "cy is in this room already."
    ok(ann.post(f"races/{code}/remove/", {"seat": look(code, cy)["seat"]}))
    assert why_not(bob, "cy", race=code) == "The host has removed cy from this room."
    di = account("di")
    ok(ann.put("blocked/di/"))
    assert why_not(bob, "di", race=code) == "You cannot invite that player."
    assert news(cy) == news(di) == []


@pytest.mark.slow
@pytest.mark.parametrize(("format", "seats"), [("race", 8), ("double", 4)])
def test_the_last_seat_can_be_offered_and_no_more(people, new_api, format, seats):
    ann, bob, cy = people
    code = room(ann, *(new_api() for _ in range(seats - 2)), format=format)
    ok(invite(ann, "bob", race=code))
    ok(new_api().post(f"races/{code}/join/"))
    assert refusal(invite(ann, "cy", race=code)) == (403, "room_full")
    assert (news(bob), news(cy)) == (["room_invitation"], [])


@pytest.mark.slow
def test_rooms_and_challenges_refuse_bots_and_blocks_alike(people, account):
    ann, bob, cy = people
    account("Robot", is_bot=True)
    ok(ann.put("blocked/bob/"))
    ok(cy.put("blocked/ann/"))
    for to in ({"race": room(ann)}, {"game": ann.play(ann.ranked_game(), "D", "R")["id"]}):
        assert why_not(ann, "robot", **to) == "Robot is a bot, and takes no invitations."
        assert why_not(ann, "bob", **to).startswith("You have blocked bob.")
        assert why_not(ann, "cy", **to) == "You cannot invite that player."
    assert news(bob) == news(cy) == []


@pytest.mark.slow
@pytest.mark.parametrize("end", ["started", "left", "deserted", "joined", "banned", "deleted"])
def test_an_invitation_to_a_room_goes_when_it_is_of_no_more_use(people, account, clock, end):
    ann, bob, cy = people
    code, other = room(ann, cy), room(host := account("di"))
    ok(invite(ann, "bob", race=code))
    if end == "started":
        ok(ann.post(f"races/{code}/start/"))
    elif end == "left":
        for player in (ann, cy):
            ok(player.post(f"races/{code}/leave/"))
    elif end == "deserted":
        clock.shift(LONGEST_IDLE)
        ok(host.post(f"races/{other}/options/"))
        clean_up_lobbies()
        assert not Race.objects.filter(code=code).exists()
    ok(invite(host, "bob", race=other))
    if end == "joined":
        ok(bob.post(f"races/{code}/join/"))
    elif end == "banned":
        set_banned(ann.player, cy.player, "Rude", banned=True)
    elif end == "deleted":
        delete_player(ann.player)
    listed = ok(bob.get("notifications/"))
    assert ([each["url"] for each in listed["results"]], listed["unread"]) == (
        [f"/race/{other}/"],
        1,
    )


def test_inviting_again_rings_again_and_lists_it_once(people):
    ann, bob, _ = people
    code = room(ann)
    ok(invite(ann, "bob", race=code))
    ok(bob.post("notifications/read/"))
    ok(invite(ann, "bob", race=code))
    assert [each["read"] for each in ok(bob.get("notifications/"))["results"]] == [False]


def test_an_unread_invitation_is_sent_anew_and_goes_when_its_sender_blocks(people):
    ann, bob, _ = people
    code, listed = room(ann), []
    for _ in range(2):
        ok(invite(ann, "bob", race=code))
        listed += ok(bob.get("notifications/"))["results"]
    first, second = listed
    assert second["id"] > first["id"]
    ok(ann.put("blocked/bob/"))
    assert news(bob) == []


@pytest.mark.slow
def test_a_challenge_stays_until_it_is_taken_or_its_game_is_deleted(people, account, clock):
    ann, bob, cy = people
    game, di = ann.play(ann.ranked_game(), *EASY_WIN), account("di")
    for name in ("cy", "di"):
        ok(invite(bob, name, game=game["id"]))
    challenge_taken(clock, cy, game)
    assert (news(cy), news(di)) == ([], ["challenge_invitation"])
    assert "1 attempt is under way." in ann.client.get(f"/challenge/{game['id']}/").text
    delete_player(ann.player)
    assert news(di) == []


@pytest.mark.slow
@pytest.mark.parametrize("end", ["approved", "refused", "taken back"])
def test_a_request_to_join_a_club_goes_once_it_is_settled(people, end):
    boss, bob, cy = people
    club = f"clubs/{new_club(boss, bob, cy, needs_approval=True)['slug']}"
    if end == "approved":
        ok(boss.put(f"{club}/members/bob/", {"role": "member"}))
    else:
        ok(boss.delete(f"{club}/members/bob/") if end == "refused" else bob.post(f"{club}/leave/"))
    assert [each["text"] for each in ok(boss.get("notifications/"))["results"]] == [
        "cy asks to join Third floor."
    ]
