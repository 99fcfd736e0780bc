"""Games in bulk: a player's by REST, and the whole site's by command."""

import json
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command

from games.common.rates import downloads
from games.models.game import ExportEntry
from games.overview import services
from games.overview.schemas import exports
from tests.client import PASSWORD, Api, refusal, together
from tests.decks import EASY, EASY_WIN
from tests.events.organising import new_event, run_chores, start
from tests.races.racing import running


def exported(name="ann", **query):
    response = Api().get(f"players/{name}/games/", **query)
    assert response["Content-Type"] == "application/x-ndjson"
    return [json.loads(line) for line in b"".join(response).splitlines()]


def dumped(capsysbinary, *arguments):
    call_command("export", *arguments)
    return [json.loads(line) for line in capsysbinary.readouterr().out.splitlines()]


def ids(games):
    return [game["id"] for game in games]


@pytest.fixture
def ann(account):
    return account("ann")


@pytest.mark.parametrize(("games", "entries"), [(20, 20_000), (2, 20_000), (20, 3)])
def test_each_line_is_a_replay_whatever_the_batches(ann, clock, monkeypatch, games, entries):
    monkeypatch.setattr(exports, "_GAMES_AT_ONCE", games)
    monkeypatch.setattr(exports, "_ENTRIES_AT_ONCE", entries)
    played = [ann.play(ann.new_game(number=n, numbering="pysol"), "D", "R") for n in (1, 10**20)]
    played += [ann.play(ann.start_ladder(), *EASY_WIN), ann.play(ann.new_game(), "R")]
    assert exported() == [ann.get(f"games/{game['id']}/replay/").json() for game in played]
    assert [game["score"] for game in exported()] == [game["score"] for game in played]


@pytest.mark.usefixtures("easy_deals")
def test_no_export_holds_a_game_whose_cards_are_secret(ann, account, clock, capsysbinary):
    public = ann.play(ann.new_game(), "R")
    _, raced, _ = running(clock, ann, account("bob"))
    secret = [ann.play(game, "R") for game in (raced, ann.start_daily(), ann.new_game(deck=EASY))]
    ann.play(ann.new_game(), "D")
    assert ids(exported()) == ids(dumped(capsysbinary)) == [public["id"]]
    own = json.loads(b"".join(ann.client.get("/accounts/download/")))["games"]
    assert ["deck" in game for game in own] == [True, False, False, False, False]
    assert [sum(map(bool, game["seen"])) for game in own[1:]] == [7, 7, 7, 8]
    clock.move_to("2026-06-11 01:00Z")
    assert ids(exported()) == ids(dumped(capsysbinary)) == ids([public, *secret])


def test_a_players_games_can_be_narrowed_and_resumed(ann, api, clock):
    first, won = ann.play(ann.new_game(), "R"), ann.play(ann.start_ladder(), *EASY_WIN)
    last, others = ann.play(ann.new_game(), "R"), api.play(api.new_game(), "R")
    assert ids(exported(kind="solo")) == ids([first, last])
    assert ids(exported(status="won")) == ids([won])
    assert ids(exported("ANN", after=first["id"])) == ids([won, last])
    assert exported(after=last["id"]) == []
    assert refusal(Api().get("players/ann/games/", after=others["id"])) == (404, "not_found")


@pytest.fixture(params=["REST", "command"])
def fetch(request, capsysbinary):
    """The ids in an export, from the start or after a game."""

    def fetch(after=None):
        if request.param == "REST":
            return ids(exported(after=after["id"]) if after else exported())
        return ids(dumped(capsysbinary, "--after", after["id"]) if after else dumped(capsysbinary))

    return fetch


def send_offline(player, age):
    sent = {"id": "0123456789abcdef", "number": 7, "log": [["R", 0]]}
    return player.post("offline-games/", sent | {"age_ms": age // timedelta(milliseconds=1)}).json()


@pytest.mark.usefixtures("easy_deals")
def test_after_misses_no_game_that_became_public_later(ann, account, clock, fetch):
    bob = account("bob")
    daily, lookalike = (ann.play(g, "R") for g in (ann.start_daily(), ann.new_game(deck=EASY)))
    _, raced, rivals = running(clock, ann, bob)
    code = new_event(ann, ann, bob)
    run_chores()
    in_round, unfinished = start(ann, code), ann.new_game()
    for game in (raced, in_round):
        ann.play(game, "R")
    last = ann.play(ann.new_game(), "R")
    assert fetch() == ids([last])

    def check_news(*games):
        nonlocal last
        news, own = fetch(last), set(ann.player.games.values_list("public_id", flat=True))
        assert [each for each in news if each in own] == ids(games)
        last = {"id": news[-1]}
        assert fetch(last) == []

    ann.play(unfinished, "R")
    check_news(unfinished)
    bob.play(rivals, "R")
    check_news(raced)
    bob.play(start(bob, code), "R")
    run_chores()
    check_news(in_round)
    check_news(send_offline(ann, timedelta(days=3)))
    clock.move_to("2026-06-11 01:00Z")
    check_news(daily, lookalike)


def test_an_id_that_release_0_2_0_gave_misses_nothing_either(ann, clock, fetch):
    daily = ann.play(ann.start_daily(), "R")
    earlier, last = (ann.play(ann.new_game(), "R") for _ in range(2))
    offline = send_offline(ann, timedelta(days=3))
    clock.move_to("2026-06-11 01:00Z")
    assert fetch(last) == ids([offline, daily])
    assert fetch() == ids([earlier, last, offline, daily])


def test_a_guests_games_are_new_to_their_account_and_not_to_the_site(ann, api, clock, capsysbinary):
    guests = api.play(api.new_game(), "D", "R")
    last = ann.play(ann.new_game(), "R")
    assert (ids(exported()), ids(dumped(capsysbinary))) == (ids([last]), ids([guests, last]))
    Api(api.player).client.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    assert ids(exported(after=last["id"])) == ids([guests])
    assert dumped(capsysbinary, "--after", last["id"]) == []


def test_a_dump_goes_on_from_a_deleted_game_but_not_from_an_unknown_one(ann, api, capsysbinary):
    gone = api.play(api.new_game(), "R")
    assert ids(dumped(capsysbinary)) == ids([gone])
    api.player.delete()
    later = ann.play(ann.new_game(), "R")
    assert ids(dumped(capsysbinary, "--after", gone["id"])) == ids([later])
    with pytest.raises(CommandError, match="No public game has the id"):
        call_command("export", "--after", ann.new_game()["id"])


def test_after_a_game_that_is_not_public_come_those_started_since(ann):
    _, playing, later = ann.play(ann.new_game(), "R"), ann.new_game(), ann.play(ann.new_game(), "R")
    assert ids(exported(after=playing["id"])) == ids([later])


def test_exports_at_once_agree_on_one_order(ann, monkeypatch):
    monkeypatch.setattr(services, "_READ_AT_ONCE", 3)
    games = [ann.play(ann.new_game(), "R") for _ in range(7)]
    together(*[lambda: services.extend_export(ann.player)] * 3)
    assert ExportEntry.objects.count() == len(games)
    assert ids(exported()) == ids(games)


def test_a_dump_has_everyones_games_but_no_banned_name(ann, api, tmp_path, capsys):
    for client in (ann, api):
        client.play(client.new_game(), "R")
    ann.player.is_active = False
    ann.player.save()
    call_command("export", file := tmp_path / "games.ndjson")
    players = [json.loads(line)["player"] for line in file.read_text().splitlines()]
    assert players == ["A banned player", api.player.username]
    assert capsys.readouterr().err == "Exported 2 games.\n"
    with pytest.raises(CommandError, match="exists already"):
        call_command("export", file)


def test_downloads_have_a_rate(ann, clock, monkeypatch):
    monkeypatch.setattr("games.overview.api.downloads", downloads._replace(most=1))
    assert exported() == []
    assert refusal(Api().get("players/ann/games/")) == (429, "throttled")
