"""What others earned, or were told, outlives the player who caused it."""

from datetime import timedelta
from unittest.mock import Mock

import pytest

from accounts.models import Player
from accounts.services import create_guest, delete_player
from games.common.errors import UnavailableError
from games.common.reasons import Reason
from games.events.services import entries
from games.models import Entrant, Event, Game, Notification
from games.moderation.services.rulings import set_banned
from games.play.services.clearing import clear_idle_guests
from games.social.services.notifications import notify_from
from tests.client import PASSWORD, Api
from tests.decks import EASY_WIN
from tests.events.organising import (
    entrant,
    event,
    new_club,
    new_event,
    news,
    ok,
    run_chores,
    standings,
    start,
    stop_after,
    table,
    wait,
)

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("clock", "easy_deals")]

FORMER = "A former player"
WITHOUT_A_NAME = [(1, FORMER, 100), (2, "bob", 200 / 3), (3, "cy", 100 / 3)]


@pytest.fixture
def people(account):
    return [account(name) for name in ("boss", "annika", "bob", "cy")]


def play_round(code, *players, number=1):
    """They finish in the order given."""
    games = [start(player, code, number) for player in players]
    for moves, player, game in zip((9, 5, 1), players, games, strict=False):
        stop_after(player, game, moves)
    run_chores()
    return games


def log_in(guest, name):
    guest.client.post("/accounts/login/", {"login": name, "password": PASSWORD})
    assert not Player.objects.filter(pk=guest.player.pk).exists()


def test_a_deleted_winner_keeps_the_place_and_loses_the_name(people):
    boss, ann, bob, cy = people
    club = new_club(*people)
    code = new_event(boss, ann, bob, cy, club=club["slug"])
    anns, *_ = play_round(code, ann, bob, cy)
    delete_player(ann.player)
    assert table(boss, code) == WITHOUT_A_NAME
    first = ok(boss.get(f"events/{code}/rounds/1/"))["results"][0]
    assert (first["player"], first["home"], first["game"]) == (FORMER, 9, None)
    assert news(bob)[0] == "event_result"
    pages = [f"/events/{code}/{tail}" for tail in ("", "standings/", "rounds/1/", "wall/")]
    for path in (*pages, f"/clubs/{club['slug']}/", f"/api/v1/events/{code}/standings.csv"):
        text = boss.client.get(path).text
        assert (FORMER in text, "annika" in text, anns["id"] in text) == (True, False, False), path
        assert "/players/A" not in text
    assert list(Entrant.objects.filter(player=None).values_list("nickname", "name_key")) == [
        ("", "")
    ]
    assert 'id="compare"' not in cy.client.get(f"/events/{code}/rounds/1/").text
    assert cy.client.get(f"/events/{code}/rounds/1/replay/").status_code == 302


def test_a_visitor_is_not_taken_for_a_former_player(people):
    boss, ann, bob, _ = people
    code = new_event(boss, ann, bob)
    play_round(code, ann, bob)
    delete_player(ann.player)
    delete_player(bob.player)
    ok(boss.put(f"events/{code}/removed/{standings(boss, code)[1]['entrant']}/"))
    frame = Api().client.get(f"/events/{code}/").context["frame"]
    assert (frame["size"], frame["me"], frame["removed"]) == (1, None, False)
    for tail in ("standings/", "rounds/1/"):
        assert 'class="mine"' not in Api().client.get(f"/events/{code}/{tail}").text
    assert Api().client.get(f"/events/{code}/rounds/1/replay/").status_code == 302


def test_a_running_event_keeps_the_rounds_begun_and_waits_no_longer(people):
    boss, ann, bob, cy = people
    code = new_event(boss, ann, bob, cy, rounds=2, break_seconds=0)
    play_round(code, ann, bob, cy)
    ann.play(start(ann, code, 2), *EASY_WIN[:9])
    stop_after(bob, start(bob, code, 2), 5)
    stop_after(cy, start(cy, code, 2), 1)
    delete_player(ann.player)
    assert event(boss, code)["status"] == "finished"
    assert table(boss, code) == [(rank, name, 2 * each) for rank, name, each in WITHOUT_A_NAME]
    assert [row["playing"] for row in standings(boss, code)] == [None] * 3


def test_a_league_that_only_a_former_player_began_is_stopped_not_cancelled(people):
    boss, ann, *_ = people
    code = new_event(boss, ann, format="league", rounds=3)
    play_round(code, ann)
    delete_player(ann.player)
    assert ok(boss.post(f"events/{code}/stop/"))["status"] == "running"
    assert table(boss, code) == [(1, FORMER, 100)]


@pytest.mark.parametrize("few_games", [0, 20])
def test_a_cleared_guest_keeps_the_place(clock, people, monkeypatch, few_games):
    monkeypatch.setattr("games.play.services.clearing._FEW_GAMES", few_games)
    boss, _, bob, cy = people
    code, guest = new_event(boss, bob, cy), Api(create_guest())
    ok(guest.post(f"events/{code}/join/", {"name": "Zoë"}))
    play_round(code, guest, bob, cy)
    clock.shift(timedelta(days=401))
    clear_idle_guests()
    assert not Player.objects.filter(is_guest=True).exists()
    assert table(Api(), code) == WITHOUT_A_NAME
    assert not Entrant.objects.filter(nickname="Zoë").exists()


@pytest.mark.parametrize("ruling", ["void", "removal", "ban"])
def test_a_deletion_brings_back_no_result_that_was_ruled_out(people, ruling):
    boss, ann, bob, cy = people
    code = new_event(boss, ann, bob, cy)
    play_round(code, ann, bob, cy)
    anns = entrant(boss, code, "annika")
    if ruling == "void":
        ok(boss.put(f"events/{code}/rounds/1/voids/{anns}/", {"reason": "annika had help"}))
    elif ruling == "removal":
        ok(boss.put(f"events/{code}/removed/{anns}/"))
    else:
        set_banned(ann.player, Player.objects.create_superuser("root"), "Rude", banned=True)
    delete_player(ann.player)
    assert table(boss, code)[:2] == [(1, "bob", 100), (2, "cy", 50)]
    assert "annika" not in boss.client.get(f"/events/{code}/rounds/1/").text


def test_an_organiser_can_still_rule_on_a_former_player(people):
    boss, ann, bob, cy = people
    code = new_event(boss, ann, bob, cy)
    play_round(code, ann, bob, cy)
    anns = entrant(boss, code, "annika")
    delete_player(ann.player)
    for path in (f"events/{code}/rounds/1/voids/{anns}/", f"events/{code}/removed/{anns}/"):
        ok(boss.put(path, {"reason": "Helped"}))
        assert table(boss, code)[0] == (1, "bob", 100)
        assert boss.client.get(f"/events/{code}/standings/").status_code == 200
        ok(boss.delete(path))
        assert table(boss, code) == WITHOUT_A_NAME


@pytest.mark.parametrize("rounds", [1, 2])
def test_a_guests_login_changes_no_round_that_has_ended(people, rounds):
    boss, _, bob, cy = people
    guest = Api(create_guest())
    code = new_event(boss, guest, bob, cy, rounds=rounds)
    play_round(code, guest, bob, cy)
    log_in(guest, "cy")
    assert table(boss, code) == WITHOUT_A_NAME
    assert Game.objects.filter(player=cy.player).count() == 2


def test_a_guests_login_adds_no_rounds_together_once_the_event_has_ended(clock, people):
    boss, ann, bob, _ = people
    guest = Api(create_guest())
    code = new_event(boss, guest, ann, bob, rounds=2, break_seconds=0)
    for number, leader in enumerate((guest, ann), 1):
        play_round(code, leader, bob, number=number)
        wait(clock, 600)
    log_in(guest, "annika")
    assert table(boss, code) == [(1, FORMER, 100), (1, "annika", 100), (1, "bob", 100)]


def test_a_notification_outlives_whoever_caused_it(people):
    _, ann, bob, _ = people
    guest = Api(create_guest())
    for actor in (ann, guest):
        notify_from(actor.player, bob.player.pk, Notification.Kind.CHALLENGE_TAKEN, "/race/")
    delete_player(ann.player)
    log_in(guest, "cy")
    assert [each["text"] for each in ok(bob.get("notifications/"))["results"]] == [
        "cy took your challenge.",
        "A former player took your challenge.",
    ]


def test_a_former_player_who_is_let_back_in_has_not_withdrawn(people):
    boss, ann, bob, cy = people
    code = new_event(boss, ann, bob, cy, club=new_club(*people)["slug"])
    play_round(code, ann, bob, cy)
    delete_player(ann.player)
    before, removal = standings(boss, code), f"events/{code}/removed/{entrant(boss, code, FORMER)}/"
    ok(boss.put(removal))
    ok(boss.delete(removal))
    assert standings(boss, code) == before


def test_a_login_repeats_no_news_that_the_account_has(people):
    boss, ann, guest = people[0], people[1], Api(create_guest())
    code = new_event(boss, ann, guest, after=3600)
    ok(boss.post(f"events/{code}/cancel/"))
    log_in(guest, "annika")
    assert list(ann.player.notifications.values_list("kind", flat=True)) == ["event_cancelled"]


def test_a_removal_from_the_club_is_announced_though_its_game_cannot_be_resigned_yet(
    people, clock, monkeypatch
):
    boss, annika, bob, _ = people
    club = new_club(boss, annika, bob)
    code = new_event(boss, annika, bob, club=club["slug"])
    start(annika, code)
    before = Event.objects.get().changed_at
    clock.shift(timedelta(seconds=1))
    monkeypatch.setattr(entries, "resign", Mock(side_effect=UnavailableError(Reason.BUSY)))
    ok(boss.delete(f"clubs/{club['slug']}/members/annika/"))
    assert Event.objects.get().changed_at > before
