"""Games at a shared table, as the rest of the site shows, counts, moderates and deletes them."""

import json
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts.models import Player
from accounts.services import create_guest, delete_player
from games.engine import Rules, parse_deck, parse_move, replay_table
from games.models import Analysis, Flag, Game, Race, Seat, SharedTable, Standing
from games.moderation.services.rulings import set_banned
from games.play.services.clearing import clear_idle_guests
from games.rankings.services.voiding import set_voided
from tests.client import PASSWORD, Api, refusal
from tests.decks import EASY_WIN
from tests.events.organising import ok
from tests.races.racing import column, game_in, look, room, running
from tests.races.sharing import replay, table
from tests.races.test_shared_tables import ALL_HOME

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("easy_deals")]


@pytest.fixture
def ann(account, clock):
    return account("ann")


@pytest.fixture
def bob(account, clock):
    return account("bob")


def played(clock, first, second, format="double"):
    """The code and both games. Neither log is legal alone, and the first has most cards home."""
    code, hers, his = running(clock, first, second, format=format)
    his = second.play(his, "AC>F")
    hers = first.play(hers, "2C>F", "3C>F")
    return code, first.play(hers, *"D" * 10, "R"), second.play(his, "R")


def text_of(viewer, path):
    answer = viewer.client.get(path)
    assert answer.status_code == 200
    return " ".join(answer.text.split())


def verify():
    call_command("verify", stdout=StringIO())


def test_a_games_page_leads_to_its_table_but_tells_no_stranger_the_room(clock, ann, bob, account):
    code, hers, _ = played(clock, ann, bob)
    page, boss = f"/replays/{hers['id']}/", account("boss", is_staff=True, is_superuser=True)
    for viewer in (ann, bob, boss):
        assert viewer.client.get(page)["Location"] == f"/race/{code}/replay/"
    for stranger in (Api(), account("cy")):
        assert "ask a player for the room" in stranger.client.get(page).text
        profile = text_of(stranger, "/players/ann/")
        assert "Double Solitaire · Draw 1" in profile
        assert code not in profile
        assert page not in profile
    for admin in (f"game/{Game.objects.first().pk}/change", f"race/{Race.objects.get().pk}/change"):
        text_of(boss, f"/admin/games/{admin}/")


def test_the_coach_and_challenges_take_no_such_game(clock, ann, bob):
    code, hers, _ = played(clock, ann, bob)
    assert column(look(code, ann), "raceable") == [(False,), (False,)]
    for answer in (
        ann.get(f"games/{hers['id']}/review/"),
        ann.get(f"games/{hers['id']}/analysis/"),
        ann.post("games/", {"again": hers["id"], "from_seq": 1}),
        bob.post("races/", {"against": "recording", "game": hers["id"]}),
        ann.post("invitations/", {"player": "bob", "game": hers["id"]}),
    ):
        assert refusal(answer) == (403, "forbidden")
        assert "shared table" in answer.json()["message"]
    assert "cannot be raced" in ann.client.get(f"/challenge/{hers['id']}/").text
    for path in ("/improve/", "/players/ann/"):
        assert f"/replays/{hers['id']}/" not in text_of(ann, path)
    assert not Analysis.objects.exists()

    alone = ann.new_game(again=hers["id"])
    assert refusal(ann.move(alone, 1, "2C>F"))[0] == 422
    assert (alone["kind"], ann.play(alone, "AC>F")["score"]) == ("solo", 10)


@pytest.mark.parametrize(
    ("format", "result", "wins"),
    [("double", "Place 1 of 2, against", 1), ("team", "52 cards short of a win, with", 0)],
)
def test_a_full_deck_home_is_listed_by_the_tables_result_and_is_in_no_statistic(
    clock, ann, bob, format, result, wins
):
    code, hers, _ = running(clock, ann, bob, format=format, draw=3)
    assert ann.play(hers, *ALL_HOME)["status"] == "won"
    ok(bob.post(f"races/{code}/leave/"))
    for path in ("/me/", "/players/ann/", "/together/"):
        assert f"{result} <bdi>bob</bdi>" in text_of(ann, path)
    me = text_of(ann, "/me/")
    assert me.count('class="badge won"') == wins
    assert "Won in" not in me
    assert "Other wins" not in me
    seen = ok(bob.get("players/ann/"))
    assert (seen["played"], seen["won"], seen["rating"]) == (0, 0, None)
    assert [trophy["key"] for trophy in seen["trophies"]] == ["first_win"] * wins
    assert seen["head_to_head"]["races"] == {"won": 0, "lost": 0, "tied": 0}
    assert bool(ok(ann.get(f"games/{hers['id']}/news/"))["news"]) == bool(wins)
    assert (Standing.objects.count(), Flag.objects.count()) == (0, 0)


def test_the_first_win_is_the_earliest_whether_alone_or_at_a_table(clock, ann, bob):
    alone = bob.play(bob.ranked_game(), *EASY_WIN)
    _, at_a_table, _ = played(clock, ann, bob)
    played(clock, bob, ann)
    ann.play(ann.ranked_game(), *EASY_WIN)
    for player, first in ((ann, at_a_table), (bob, alone)):
        games = {each["key"]: each["game"] for each in ok(player.get("trophies/"))["results"]}
        assert games["first_win"] == first["id"]


def test_an_exported_game_replays_its_whole_table_and_an_open_table_shows_no_deck(
    clock, ann, bob, tmp_path
):
    code, *_ = played(clock, ann, bob)
    delete_player(bob.player)
    line = json.loads(b"".join(Api().get("players/ann/games/", kind="shared")))
    whole = line["table"]
    logs = [iter(log) for log in whole["logs"]]
    moves = [(seat, parse_move(next(logs[seat]))) for seat in map(int, whole["order"])]
    decks = list(map(parse_deck, whole["decks"]))
    position, _ = replay_table(decks, Rules(shared=True), False, moves)
    assert [pile.seats for pile in position.piles] == [(1, 0, 0)]
    assert (whole["format"], whole["seat"], line["score"]) == ("double", 0, 2)
    assert code not in json.dumps(line)
    call_command("export", tmp_path / "all", stderr=StringIO())
    assert json.loads((tmp_path / "all").read_text()) == line

    _, still_open, _ = running(clock, ann, Api(create_guest()), format="team")
    ann.play(still_open, "R")
    download = json.loads(b"".join(ann.client.get("/accounts/download/")))
    assert download["games"][0] == line
    assert {"deck", "table"}.isdisjoint(download["games"][1])
    assert [each["format"] for each in download["account"]["races"]] == ["double", "team"]


def test_a_void_takes_the_whole_table_and_a_ban_hides_the_name(clock, ann, bob, account):
    boss = account("boss", is_staff=True).player
    code, hers, his = running(clock, ann, bob, format="double")
    hers = ann.play(hers, "AC>F")
    set_voided(Game.objects.get(public_id=hers["id"]), boss, "A script", voided=True)
    set_banned(ann.player, boss, "A script", banned=True)
    bob.play(his, "2C>F")
    assert table(code).json()["seats"][0]["name"] == "A banned player"
    clock.shift(timedelta(hours=1))
    assert look(code)["voided"]
    assert list(Game.objects.values_list("voided", flat=True)) == [True, True]
    assert Api().get(f"races/{code}/replay/").json()["names"] == ["A banned player", "bob"]
    verify()


@pytest.mark.parametrize("account_is_seated", [False, True])
def test_a_guest_logs_in_in_mid_game(clock, ann, bob, account_is_seated):
    guest = Api(create_guest())
    code, game, *_ = running(clock, guest, ann if account_is_seated else bob, format="double")
    game = guest.play(game, "AC>F")
    guest.client.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    # Nobody holds two seats, so then the guest's is given up.
    assert ann.game(game)["status"] == ("lost" if account_is_seated else "playing")
    ann.play(game_in(code, ann), "2C>F")
    assert table(code).json()["pile_seats"] == [[0, int(account_is_seated)]]
    clock.shift(timedelta(hours=1))
    assert look(code)["status"] == "finished"
    for path in ("/me/", "/players/ann/"):
        assert "Double Solitaire" in text_of(ann, path)
    verify()


def test_a_table_outlives_its_idle_guests(clock, new_api):
    code, *_ = played(clock, new_api(), new_api())
    before = replay(code)
    clock.shift(timedelta(days=4000))
    clear_idle_guests()
    assert not Player.objects.exists()
    assert (replay(code), column(look(code), "rank", "home")) == (before, [(1, 2), (2, 1)])
    assert [seat["home"] for seat in table(code).json()["seats"]] == [2, 1]
    verify()


def test_an_account_deleted_in_the_countdown_leaves_an_empty_seat(clock, ann, bob):
    code = room(ann, bob, format="team")
    ok(ann.post(f"races/{code}/start/"))
    delete_player(bob.player)
    clock.shift(timedelta(seconds=3))
    game = ann.play(game_in(code, ann), "AC>F", "R")
    assert replay(code) == [(0, "AC>F"), (0, "R")]
    assert ok(ann.get(f"games/{game['id']}/replay/"))["table"]["logs"] == [["AC>F", "R"], []]
    assert "103 cards short of a win" in text_of(ann, "/me/")
    verify()


def test_a_log_that_was_packed_in_mid_game_stays_whole(clock, ann, bob):
    code, hers, his = running(clock, ann, bob, format="double")
    ann.play(hers, "AC>F", *"D" * 700)
    verify()
    delete_player(ann.player)
    bob.play(his, "2C>F", "R")
    assert replay(code) == [(0, "AC>F"), *[(0, "D")] * 700, (1, "2C>F"), (1, "R")]
    verify()


def test_verify_finds_each_kind_of_tampering(clock, ann, bob):
    played(clock, ann, bob)
    running(clock, ann, bob, format="double")
    ended, playing = (
        SharedTable.objects.filter(pk=race.pk) for race in Race.objects.order_by("pk")
    )
    seat = Seat.objects.filter(pk=Seat.objects.earliest("pk").pk)
    for rows, field, value, finding in (
        (ended, "order", "7", "do not replay"),
        (ended, "piles", "3", "cannot be read"),
        (ended, "is_team", True, "its format differs"),
        (ended, "game_ids", ended.get().game_ids[::-1], "another game"),
        (ended, "game_ids", [], "its seats differ"),
        (playing, "awaited", ",*", "seat 0 waits for other cards"),
        (seat, "log", b"", "copy of its log"),
        (seat, "result", [0, "won", 52, 0, 52], "a result that differs"),
    ):
        stored, out = rows.values_list(field, flat=True).get(), StringIO()
        rows.update(**{field: value})
        with pytest.raises(CommandError, match="Shared tables that differ from their logs: 1"):
            call_command("verify", stdout=out)
        assert finding in out.getvalue()
        rows.update(**{field: stored})
    verify()
