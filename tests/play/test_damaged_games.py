"""A game that cannot be replayed harms only itself."""

import json
from datetime import timedelta

import pytest

from games.engine import Action, Rules, rules
from games.models import Daily, Game, OpenEntry, Race, SpareDeal
from games.play.queries import states
from games.play.services import winnable
from games.play.services.endings import end_timed_games
from tests.client import Api, refusal
from tests.decks import EASY
from tests.races.racing import advance_due_races, column, look, room, running

pytestmark = pytest.mark.usefixtures("easy_deals")

DAMAGE = {
    "unknown rules": lambda games: games.update(rules_version=99),
    "short deck": lambda games: games.update(deck="AC 2C"),
    "illegal move": lambda games: OpenEntry.objects.filter(game__in=games).update(move="KS>F"),
    "lost entry": lambda games: OpenEntry.objects.filter(game__in=games).delete(),
}


@pytest.fixture(params=DAMAGE)
def damage(request):
    """Plays a move, and then damages the stored game."""

    def spoil(client, game):
        game = client.play(game, "D")
        stored = Game.objects.filter(public_id=game["id"])
        DAMAGE[request.param](stored)
        states._remembered.pop(stored.get().pk, None)
        return game

    return spoil


def statuses():
    return list(Game.objects.order_by("pk").values_list("status", flat=True))


def test_requests_leave_other_peoples_overdue_games_alone(new_api, clock, damage):
    ann, bob = new_api(), new_api()
    damage(ann, ann.start_daily())
    code, *_ = running(clock, bob, new_api(), seconds=60)
    clock.shift(timedelta(hours=1))
    assert Api().client.get("/daily/").status_code == 200
    assert bob.post("daily/today/games/").status_code == 201
    assert look(code)["status"] == "finished"
    assert statuses() == ["playing", "lost", "lost", "playing"]


def test_the_sweep_ends_it_with_the_rest(account, clock, damage):
    ann, bob = account("ann"), account("bob")
    damage(ann, ann.start_daily())
    bob.play(bob.start_daily(), "AC>F")
    clock.shift(timedelta(hours=1))
    end_timed_games()
    assert statuses() == ["lost", "lost"]
    assert ann.board() == [(1, "bob"), (2, "ann")]
    assert ann.client.get("/daily/").status_code == 200


def test_a_stray_entry_does_not_stop_the_sweep(new_api, clock):
    for client in (new_api(), new_api()):
        client.start_daily()
    OpenEntry.objects.create(game=Game.objects.first(), seq=1, move=Action.DRAW, ms=0)
    clock.shift(timedelta(hours=1))
    end_timed_games()
    assert statuses() == ["lost", "lost"]


def test_its_race_still_ends(new_api, clock, damage):
    ann, bob = new_api(), new_api()
    code, hers, his = running(clock, ann, bob, seconds=60)
    damage(ann, hers)
    bob.play(his, "AC>F")
    clock.shift(timedelta(minutes=1))
    assert column(look(code), "rank", "status") == [(2, "lost"), (1, "lost")]
    assert list(Api().client.get(f"/race/{code}/replay/").context["data"]["replays"]) == [his["id"]]


def test_its_player_plays_on(account, damage):
    ann = account("ann")
    sound = ann.new_game()
    game = damage(ann, ann.new_game())
    assert refusal(ann.get(f"games/{game['id']}/")) == (410, "damaged")
    assert refusal(ann.move(game, 2, "D")) == (410, "damaged")
    assert ann.get("games/").json()["results"] == [sound]
    assert ann.client.get("/").context["game"]["id"] == sound["id"]
    download = json.loads(b"".join(ann.client.get("/accounts/download/")))
    assert [each["id"] for each in download["games"]] == [sound["id"], game["id"]]
    ann.new_game(replaces=game["id"])
    assert statuses() == ["playing", "lost", "playing"]
    assert ["error" in each for each in download["games"]] == [False, True]
    assert b"".join(ann.get("players/ann/games/")) == b""


def test_a_race_under_unknown_rules_holds_up_no_other(new_api, clock):
    hosts = [new_api(), new_api()]
    codes = [room(host, new_api()) for host in hosts]
    for host, code in zip(hosts, codes, strict=True):
        host.post(f"races/{code}/start/")
    Race.objects.filter(code=codes[0]).update(rules_version=99)
    clock.shift(timedelta(seconds=3))
    advance_due_races()
    assert list(Race.objects.filter(is_dealt=True).values_list("code", flat=True)) == codes[1:]


@pytest.fixture
def version_2(monkeypatch):
    """Rules whose games start with 7 points."""
    points = Rules().points._replace(start=7)
    monkeypatch.setitem(rules._POINTS, (2, "standard", 1), points)
    return Rules(version=2)


def test_a_daily_and_a_race_keep_their_rules_version(new_api, clock, version_2):
    ann = new_api()
    Daily.objects.update(rules_version=2)
    assert ann.start_daily()["score"] == 7

    code = room(ann, new_api())
    race = Race.objects.get()
    race.rules = version_2
    race.save()
    ann.post(f"races/{code}/start/")
    clock.shift(timedelta(seconds=3))
    assert column(look(code), "score") == [(7,), (7,)]


def test_a_spare_is_dealt_only_under_the_rules_that_proved_it(db, version_2):
    for version in (2, 1):
        SpareDeal.objects.create(
            draw=1, scoring="standard", rules_version=version, deck=EASY, line=f"v{version}"
        )
    assert winnable.winnable_deal(Rules(), None).line == "v1"
    assert winnable.winnable_deal(version_2, None).line == "v2"
