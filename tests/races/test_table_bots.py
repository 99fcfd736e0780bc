"""Bots playing live at a shared table, in stopped time. A `TableBots` is one process's chore."""

from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.common.errors import UnavailableError
from games.models import Flag
from games.play.reasons import GameReason
from games.play.services import writer
from games.races.services import clock as race_clock
from games.races.services.table_bots import TableBots
from tests.decks import HOPELESS, arranged
from tests.races.racing import column, game_in, look, room
from tests.races.sharing import deal, replay, table

pytestmark = pytest.mark.usefixtures("easy_deals")


def against_bots(clock, host, *levels, **options):
    code = room(host, **{"format": "double", "draw": 3} | options)
    for level in levels:
        assert host.post(f"races/{code}/bots/", {"level": level}).status_code < 300
    assert host.post(f"races/{code}/start/").status_code == 200
    clock.shift(timedelta(seconds=3))
    return code, game_in(code, host)


def run(clock, seconds, *processes):
    """Calls each when it asks to be, for that long or until no bot is left."""
    end = timezone.now() + timedelta(seconds=seconds)
    due = dict.fromkeys(processes, timezone.now())
    while due and due[first := min(due, key=due.get)] <= end:
        clock.move_to(due.pop(first), tick=False)
        if next_at := first.play():
            due[first] = next_at
    if due:
        clock.move_to(end, tick=False)


def seqs(code):
    return [seat["seq"] for seat in table(code).json()["seats"]]


@pytest.fixture
def sent(monkeypatch):
    """Each move that a bot gives the writer."""
    moves, play = [], writer.play_together
    monkeypatch.setattr(writer, "play_together", lambda batch: moves.extend(batch) or play(batch))
    return moves


def test_with_no_bot_playing_the_chore_makes_one_query(db, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert TableBots().play() is None


@pytest.mark.slow
@pytest.mark.parametrize("format", ["double", "team"])
def test_a_table_has_the_defaults_that_the_docs_measure(clock, api, monkeypatch, format):
    asked, easy_deal = [], race_clock.winnable_deal

    def winnable_deal(rules, difficulty, *_):
        asked.append((rules.draw, difficulty))
        return easy_deal()

    monkeypatch.setattr(race_clock, "winnable_deal", winnable_deal)
    race = api.post("races/", {"format": format, "against": "bot"}).json()
    assert (race["seconds"], asked) == (600, [(1, "easy")] * 2)


@pytest.mark.slow
def test_a_bot_plays_at_its_pace_and_goes_on_after_a_restart(clock, api):
    code, _ = against_bots(clock, api, "hard")
    run(clock, 5, TableBots())
    before = seqs(code)[1]
    assert 2 <= before <= 5
    run(clock, 3, TableBots())
    assert before < seqs(code)[1] <= before + 3


@pytest.mark.slow
def test_two_processes_send_each_move_once_and_one_takes_over(clock, api, sent):
    code, _ = against_bots(clock, api, "hard")
    first, second = TableBots(), TableBots()
    run(clock, 15, first, second)
    before = seqs(code)[1]
    assert 6 <= before <= 16
    assert [move.seq for move in sent] == list(range(1, before + 1))
    run(clock, 13, second)
    assert seqs(code)[1] > before


@pytest.mark.slow
def test_a_move_that_was_not_saved_is_made_again(clock, api, monkeypatch):
    code, _ = against_bots(clock, api, "hard")
    bots = TableBots()
    with monkeypatch.context() as outage:
        refusal = UnavailableError(GameReason.MOVE_NOT_SAVED)
        outage.setattr(writer, "commit", lambda batch: [refusal] * len(batch))
        run(clock, 5, bots)
    assert seqs(code) == [0, 0]
    run(clock, 5, bots)
    assert seqs(code)[1] > 0


@pytest.mark.slow
@pytest.mark.parametrize("is_quicker", [False, True])
def test_a_person_has_time_to_take_a_place_that_frees_a_bot(clock, api, monkeypatch, is_quicker):
    deal(monkeypatch, arranged("AC", "2C"), HOPELESS)
    code, game = against_bots(clock, api, "hard")
    bots = TableBots()
    run(clock, 15, bots)
    assert table(code).json()["seats"][1]["stuck"]
    game = api.play(game, "AC>F")
    run(clock, 0.9, bots)
    assert table(code).json()["pile_seats"] == [[0]]
    if is_quicker:
        api.play(game, "2C>F")
    run(clock, 2, bots)
    assert table(code).json()["pile_seats"][0][:2] == [0, 0 if is_quicker else 1]


@pytest.mark.slow
def test_stopping_in_the_lead_does_not_win_and_the_bots_finish_in_seconds(clock, api):
    code, game = against_bots(clock, api, "easy", "easy")
    api.play(game, "AC>F", "2C>F", "R")
    run(clock, 20, TableBots())
    race = look(code)
    assert (race["status"], column(race, "rank", "home")[0]) == ("finished", (3, 2))
    assert {seat for seat, _ in replay(code)} == {0, 1, 2}
    assert not Flag.objects.exists()
    call_command("verify", stdout=StringIO())


@pytest.mark.slow
def test_a_bot_stops_with_the_clock(clock, api):
    code, _ = against_bots(clock, api, "hard", seconds=4)
    bots = TableBots()
    run(clock, 5, bots)
    assert bots.play() is None
    assert column(look(code), "rank") == [(2,), (1,)]
