"""Double Solitaire and team games through the API. Every seat has the EASY deck unless told."""

from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts.services import delete_player
from games.common.runtime import gate
from games.engine import CARDS
from games.models import Game, Seat, SharedTable
from games.races.services import presence
from games.races.services.tables import end_deserted_tables
from tests.client import Api, refusal
from tests.decks import EASY, HOPELESS, arranged
from tests.races.racing import column, look, room, running
from tests.races.sharing import deal, replay, table

pytestmark = pytest.mark.usefixtures("easy_deals")

# The columns, and then the stock in draw 3.
ALL_HOME = [
    move
    for index, card in enumerate(CARDS)
    for move in (["D"] if index >= 28 and index % 3 == 1 else []) + [f"{card}>F"]
]
THROUGH_THE_STOCK = ["D"] * 8


def test_anyone_adds_to_any_pile_and_the_slower_card_is_refused(clock, new_api):
    ann, bob = new_api(), new_api()
    code, hers, his = running(clock, ann, bob, format="double")
    hers = ann.play(hers, "AC>F")
    his = bob.play(his, "2C>F")
    assert refusal(ann.move(hers, 2, "2C>F"))[0] == 422
    assert bob.move(his, 1, "2C>F").status_code == 200  # a resend
    his = bob.play(his, "AC>F")
    hers = ann.play(hers, "2C>F", "3C>F")

    shown = table(code).json()
    assert (shown["piles"], shown["pile_seats"]) == (["3C", "2C"], [[0, 1, 0], [1, 0]])
    assert [(s["home"], s["board"]) for s in shown["seats"]] == [
        (3, hers["board"]),
        (2, his["board"]),
    ]
    legal = bob.get(f"games/{his['id']}/moves/").json()
    assert [move for move in legal["moves"] if move.endswith("F")] == ["3C>F", "4C>F"]
    for move in ("U", "A", "AC>1", "2C>1"):
        assert refusal(bob.move(his, 3, move))[0] == 422
    assert Api().get(f"races/{code}/replay/").status_code == 404  # it has the decks


def test_the_first_to_send_every_card_home_ends_the_game_for_all(clock, new_api):
    ann, bob = new_api(), new_api()
    code, hers, his = running(clock, ann, bob, format="double", draw=3)
    his = bob.play(his, "D")
    assert ann.play(hers, *ALL_HOME)["status"] == "won"
    race = look(code)
    assert (race["status"], race["rated"]) == ("finished", False)
    assert column(race, "rank", "home", "status") == [(1, 52, "won"), (2, 0, "lost")]
    assert bob.game(his)["status"] == "lost"
    assert replay(code) == [(1, "D"), *((0, move) for move in ALL_HOME)]
    call_command("verify", stdout=StringIO())


def test_a_team_plays_on_until_every_card_is_home(clock, new_api):
    ann, bob = new_api(), new_api()
    code, hers, his = running(clock, ann, bob, format="team", draw=3)
    ann.play(hers, *ALL_HOME)
    assert look(code)["status"] == "running"
    bob.play(his, *ALL_HOME)
    assert column(look(code), "rank", "status") == [(1, "won"), (1, "won")]


def test_a_stuck_player_is_freed_by_a_card_and_nobody_with_a_move_ends_it(
    clock, new_api, monkeypatch
):
    deal(monkeypatch, HOPELESS, arranged("AC"))
    ann, bob = new_api(), new_api()
    code, hers, his = running(clock, ann, bob, format="double", draw=3)
    hers = ann.play(hers, *THROUGH_THE_STOCK)
    assert hers["stuck"]
    assert [seat["stuck"] for seat in table(code).json()["seats"]] == [True, False]

    his = bob.play(his, "AC>F", "R")
    assert not ann.game(hers)["stuck"]
    assert look(code)["status"] == "running"
    hers = ann.play(hers, "2C>F")
    while hers["status"] == "playing":  # the few cards that this lets her play
        moves = ann.get(f"games/{hers['id']}/moves/").json()["moves"]
        hers = ann.play(hers, moves[0])
    assert look(code)["status"] == "finished"
    call_command("verify", stdout=StringIO())


def test_the_most_cards_home_wins_when_time_runs_out_and_equals_share_a_place(clock, new_api):
    ann, bob, cat = new_api(), new_api(), new_api()
    code, hers, his, _ = running(clock, ann, bob, cat, format="double", seconds=60)
    ann.play(hers, "AC>F", "R")
    bob.play(his, "2C>F")
    clock.shift(timedelta(seconds=60))
    assert column(look(code), "rank") == [(1,), (1,), (3,)]
    assert replay(code) == [(0, "AC>F"), (0, "R"), (1, "2C>F")]


def test_a_stuck_player_waits_a_minute_for_one_who_has_gone(clock, new_api, monkeypatch):
    deal(monkeypatch, HOPELESS, EASY)
    ann, bob = new_api(), new_api()
    code, hers, _ = running(clock, ann, bob, format="double", draw=3)
    ann.play(hers, *THROUGH_THE_STOCK)
    for seconds, is_there, has_restarted, status in (
        (59, True, False, "running"),
        (60, False, False, "running"),  # all may have lost their connection together
        (0, True, True, "running"),  # she is only the first to come back
        (0, True, False, "finished"),
    ):
        monkeypatch.setattr(gate, "was_behind", lambda _, answer=has_restarted: answer)
        clock.shift(timedelta(seconds=seconds))
        presence.set_connected(Seat.objects.filter(player=ann.player), is_there)
        end_deserted_tables()
        assert look(code)["status"] == status


def test_one_who_has_gone_is_stopped_once_only_bots_would_keep_the_others_waiting(
    clock, new_api, monkeypatch
):
    monkeypatch.setattr(gate, "was_behind", lambda _: False)
    ann, bob = new_api(), new_api()
    code = room(ann, bob, format="double")
    ann.post(f"races/{code}/bots/", {"level": "easy"})
    ann.post(f"races/{code}/start/")
    clock.shift(timedelta(seconds=70))
    look(code)
    presence.set_connected(Seat.objects.filter(player=ann.player), True)
    end_deserted_tables()
    assert column(look(code), "status") == [("playing",)] * 3
    ann.post(f"races/{code}/leave/")
    end_deserted_tables()
    assert column(look(code), "status") == [("lost",), ("lost",), ("playing",)]


def test_a_racing_bots_table_follows_the_clock_and_its_damage_is_reported(clock, api, solver):
    code = room(api, open_tables=True)
    api.post(f"races/{code}/bots/", {"level": "hard"})
    api.post(f"races/{code}/start/")
    clock.shift(timedelta(seconds=3))
    seen = []
    for seconds in (0, 5, 5):
        clock.shift(timedelta(seconds=seconds))
        home, bot = look(code)["players"][1]["home"], table(code).json()["seats"][1]
        assert bot["home"] == home == sum(bot["board"]["foundations"].values())
        seen.append(bot["seq"])
    assert seen[0] < seen[1] < seen[2]
    Game.objects.filter(player__is_bot=True).update(deck=HOPELESS)
    assert table(code).json()["code"] == "damaged"


def test_a_deleted_account_leaves_its_cards_and_its_moves(clock, new_api):
    ann, bob = new_api(), new_api()
    code, hers, his = running(clock, ann, bob, format="double")
    hers = ann.play(hers, "AC>F", "2C>F")
    delete_player(ann.player)
    gone = table(code).json()["seats"][0]
    assert (gone["name"], gone["status"], gone["board"]) == (
        "A former player",
        "lost",
        hers["board"],
    )
    bob.play(his, "AC>F", "R")
    delete_player(bob.player)
    assert column(look(code), "rank", "home") == [(1, 2), (2, 1)]
    assert replay(code) == [(0, "AC>F"), (0, "2C>F"), (1, "AC>F"), (1, "R")]
    call_command("verify", stdout=StringIO())


@pytest.mark.parametrize("damage", [{"order": "1001"}, {"order": "01"}, {"piles": ""}])
def test_verify_finds_a_table_that_differs_from_its_logs(clock, new_api, damage):
    ann, bob = new_api(), new_api()
    _, hers, his = running(clock, ann, bob, format="double")
    hers, his = ann.play(hers, "AC>F"), bob.play(his, "2C>F")
    ann.play(hers, "R"), bob.play(his, "R")
    SharedTable.objects.update(**damage)
    with pytest.raises(CommandError, match="Shared tables"):
        call_command("verify", stdout=StringIO())


def test_a_table_seats_four_under_the_usual_rules(new_api):
    host, *others = (new_api() for _ in range(5))
    code = room(host, *others[:3], format="team")
    assert refusal(others[3].post(f"races/{code}/join/")) == (403, "room_full")
    assert [seat["board"] for seat in table(code).json()["seats"]] == [None] * 4
    for options in ({"max_recycles": 2}, {"scoring": "vegas"}):
        assert host.post("races/", {"format": "double", **options}).status_code == 400
    code = room(host, *others)
    assert host.post(f"races/{code}/options/", {"format": "double"}).status_code == 403
    assert look(code)["format"] == "race"


@pytest.mark.parametrize("is_open", [False, True])
def test_a_racer_sees_the_other_tables_only_once_their_own_game_is_over(clock, new_api, is_open):
    ann, bob = new_api(), new_api()
    code, hers, his = running(clock, ann, bob, open_tables=is_open)
    his = bob.play(his, "AC>F")

    def who_sees():
        answers = [table(code, viewer).status_code for viewer in (ann, bob, Api())]
        told = [look(code, viewer)["sees_tables"] for viewer in (ann, bob, Api())]
        assert answers == [200 if each else 403 for each in told]
        return told

    assert who_sees() == [False, False, is_open]
    ann.play(hers, "R")
    assert who_sees() == [True, False, is_open]
    shown = table(code, ann).json()
    assert (set(shown), shown["seats"][1]["board"]) == ({"seats"}, his["board"])
    bob.play(his, "R")
    assert who_sees() == [True, True, True]
