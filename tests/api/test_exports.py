"""Games in bulk: a player's by REST, and the whole site's by command."""

import json

import pytest
from django.core.management import CommandError, call_command

from games.protocol import exports
from games.rates import downloads
from tests.api.client import Api, refusal
from tests.api.racing import running
from tests.decks import EASY, EASY_WIN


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
    monkeypatch.setattr("games.api.exports.downloads", downloads._replace(most=1))
    assert exported() == []
    assert refusal(Api().get("players/ann/games/")) == (429, "throttled")
