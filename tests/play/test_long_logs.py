"""A long log gives the answers that a short one would, and is replayed only in the worker."""

import importlib
import json
import math
import re
from unittest.mock import Mock

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.utils.connection import ConnectionDoesNotExist

from accounts.services import create_guest
from admission.gate import BusyError
from games.coach.services.analysis import work_through_queue
from games.common import sharing
from games.common.errors import UnavailableError
from games.common.reasons import Reason
from games.engine import Action, State
from games.models import Analysis, Game, OpenEntry, PackedLog, Review, Seat
from games.play.chores import trim_caches
from games.play.queries import logs, long_logs, states
from games.play.queries.audit import differences
from games.play.rules.packing import pack
from games.play.rules.replaying import StoredGame
from games.play.schemas import replays
from games.play.services import endings, writer
from games.play.services.moves import LONGEST_LOG, PendingMove
from games.races.rules.tracks import MOST_STEPS, track_of
from tests.client import Api, refusal, together
from tests.decks import BLUNDER, BLUNDERED, EASY
from tests.factories import play, ranked_game

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def steps(monkeypatch):
    """The moves that the engine plays in this process."""
    played, original = [], State.play
    monkeypatch.setattr(State, "play", lambda s, move: played.append(move) or original(s, move))
    return played


@pytest.fixture
def all_long(monkeypatch):
    """From when it is called, any log of more than two entries is long, and none is cached."""

    def begin():
        monkeypatch.setattr(long_logs, "LONGEST_SHORT_LOG", 2)
        states._remembered.clear()

    return begin


def stored(game):
    return Game.objects.get(public_id=game["id"])


def test_an_open_game_reads_the_same(account, all_long, steps):
    ann = account("ann", is_staff=True, is_superuser=True)
    game = ann.play(ann.new_game(deck=EASY), "AC>F", "D", "D", "U", "2C>F")
    routes = ["games/", *(f"games/{game['id']}/{end}" for end in ("", "moves/", "replay/"))]

    def read():
        admin = ann.client.get(f"/admin/games/game/{stored(game).pk}/change/").text
        yield admin[admin.index("<table><tr><th>Seq") :].partition("</table>")[0]
        yield ann.page_data("replay", f"/replays/{game['id']}/")
        for route in routes:
            states._remembered.clear()
            yield ann.get(route).json()

    inline = list(read())
    all_long()
    steps.clear()
    assert list(read()) == inline
    assert not steps


def test_the_coach_says_the_same(api, solver, all_long, steps):
    open_game = api.play(api.new_game(deck=BLUNDER, draw=3), *BLUNDERED)
    game = api.play(api.new_game(deck=BLUNDER, draw=3), *BLUNDERED, "R")

    def ask():
        yield api.post(f"games/{open_game['id']}/advice/").json()
        yield api.post(f"games/{open_game['id']}/hint/").json()["undos"]
        yield api.get(f"games/{game['id']}/review/").json()["lost_at"]
        assert api.get(f"games/{game['id']}/analysis/").status_code == 202
        work_through_queue()
        yield api.get(f"games/{game['id']}/analysis/").json()
        yield api.post(f"games/{game['id']}/mistakes/9/", {"moves": ["JC>7"]}).json()

    inline = list(ask())
    Analysis.objects.all().delete()
    Review.objects.all().delete()
    all_long()
    steps.clear()
    assert list(ask()) == inline
    assert list(map(str, steps)) == ["JC>7"]


def test_a_recording_has_the_same_track(api, new_api, all_long, steps):
    game = api.play(api.new_game(deck=EASY), "AC>F", "D", "2C>F", "R")
    new_api().post("races/", {"against": "recording", "game": game["id"]})
    all_long()
    steps.clear()
    new_api().post("races/", {"against": "recording", "game": game["id"]})
    inline, from_worker = Seat.objects.filter(track__isnull=False).values_list("track", flat=True)
    assert (from_worker, steps) == (inline, [])


def test_a_long_track_is_sampled_and_keeps_its_end():
    log = [(seq, "AC>F" if seq % 2 else "U", seq) for seq in range(1, 1001)]
    game = StoredGame(
        EASY, Game(draw=1, scoring="standard", rules_version=1).rules, pack(log, 1000), 1000
    )
    track = track_of(game, until_ms=901)
    assert MOST_STEPS / 2 < len(track) <= MOST_STEPS
    assert (track[-1].ms, track[-1].home) == (901, 1)


def test_the_longest_game_is_practised_played_and_ended_without_its_rows(api, steps):
    original = api.play(api.new_game(deck=EASY), "D")
    log = [(seq, "D", 0) for seq in range(1, LONGEST_LOG)] + [(LONGEST_LOG, "R", 0)]
    OpenEntry.objects.all().delete()
    PackedLog.objects.create(game=stored(original), entries=pack(log, LONGEST_LOG))
    Game.objects.update(seq=LONGEST_LOG, status="lost")
    steps.clear()

    game = api.new_game(again=original["id"], from_seq=LONGEST_LOG - 1)
    assert (game["seq"], OpenEntry.objects.count()) == (LONGEST_LOG - 1, 0)
    assert api.send_each(game, "U", "R")["status"] == "lost"
    assert (steps, OpenEntry.objects.count()) == ([Action.UNDO, Action.RESIGN], 0)
    assert differences(stored(game)) == []


def test_a_log_is_packed_as_it_grows():
    game = ranked_game(create_guest())
    for _ in range(8):
        game = play(game, "D" * 100)
    assert OpenEntry.objects.count() < 256
    assert differences(game) == []


def test_an_upgrade_packs_long_open_logs_and_can_be_undone():
    migration = importlib.import_module("games.migrations.0023_pack_long_open_logs")
    game = play(ranked_game(create_guest()), "D" * 600)
    log = logs.log_of(game)
    for change, rows in (migration.unpack_logs, 600), (migration.pack_logs, 0):
        with pytest.raises(ConnectionDoesNotExist):  # it must not fall back on the site's own
            change(apps, Mock(connection=Mock(alias="a backup")))
        change(apps, Mock(connection=connection))
        assert (logs.log_of(game), OpenEntry.objects.count()) == (log, rows)


def test_a_move_waits_for_its_replay_and_holds_up_no_other(api, all_long, steps):
    game = api.play(api.new_game(), *"DDD")
    cold, other = stored(game), ranked_game(create_guest())
    all_long()
    steps.clear()
    batch = [
        PendingMove(each.pk, each.player_id, each.seq + 1, Action.DRAW) for each in (cold, other)
    ]
    refused, played = writer.commit(batch)
    assert (type(refused), played.state.seq) == (states.NotCachedError, 1)
    assert api.move(game, 4, "U").json()["seq"] == 4
    assert steps == [Action.DRAW, Action.UNDO]


def in_a_transaction(api, game):
    with transaction.atomic():
        endings.resign(stored(game))


def by_time(api, game):
    Game.objects.update(deadline="2020-01-01 00:00Z")
    endings.end_timed_games()


@pytest.mark.parametrize(
    "end", [in_a_transaction, by_time, lambda api, game: api.new_game(replaces=game["id"])]
)
@pytest.mark.parametrize("is_damaged", [False, True])
def test_it_ends_with_a_cold_cache(api, all_long, steps, end, is_damaged):
    game = api.play(api.new_game(), *"DDD")
    all_long()
    steps.clear()
    if is_damaged:
        OpenEntry.objects.filter(seq=2).delete()
        assert refusal(api.move(game, 4, "D")) == (410, "damaged")
    end(api, game)
    assert (stored(game).status, len(steps)) == ("lost", 0 if is_damaged else 1)


@pytest.mark.parametrize("error", [UnavailableError(Reason.BUSY), BusyError(2)])
def test_a_busy_worker_leaves_an_overdue_game_for_later_and_delays_no_other(
    all_long, monkeypatch, error
):
    for moves in ("D", "DDD", "D", "DDD", "D"):
        play(ranked_game(create_guest()), moves)
    all_long()
    monkeypatch.setattr(states, "in_worker", Mock(side_effect=error))
    by_time(None, None)
    assert sorted(Game.objects.values_list("status", "seq")) == (
        [("lost", 2)] * 3 + [("playing", 3)] * 2
    )


def test_last_moves_that_are_resent_together_are_all_acknowledged(all_long):
    ended = [play(ranked_game(create_guest()), "DR") for _ in range(3)]
    all_long()
    batch = [PendingMove(each.pk, each.player_id, 2, Action.RESIGN) for each in ended]
    for outcome in writer.commit(batch):
        if isinstance(outcome, states.NotCachedError):
            states.load(outcome.game_ids)
    assert [type(each) for each in writer.commit(batch)] == [states.Snapshot] * 3


def test_practice_does_not_keep_the_originals_cost_of_a_peek(api):
    original = api.play(api.new_game(deck=EASY), "D", "R")
    Game.objects.update(peek_cost=50)  # as in a daily or a league
    game = api.send_each(api.new_game(again=original["id"], from_seq=1), "U")
    assert (game["score"], differences(stored(game))) == (0, [])


def test_the_admin_shows_what_is_left_of_a_damaged_log(account, all_long):
    ann = account("ann", is_staff=True, is_superuser=True)
    game = stored(ann.play(ann.new_game(), *"DDD"))
    OpenEntry.objects.filter(seq=2).delete()
    all_long()
    page = ann.client.get(f"/admin/games/game/{game.pk}/change/").text
    assert re.findall(r"<tr><td>(\d)</td><td>D</td>", page) == ["1", "3"]


def test_a_replay_is_computed_once_however_many_ask_and_soon_forgotten(api, all_long, monkeypatch):
    game = api.play(api.new_game(), *"DDDR")
    all_long()
    jobs, original = [], replays.in_worker
    monkeypatch.setattr(replays, "in_worker", lambda *job: jobs.append(job) or original(*job))
    answers = together(*[lambda: Api().get(f"games/{game['id']}/replay/")] * 4)
    assert [len(json.loads(each.content)["moves"]) for each in answers] == [4] * 4
    assert len(jobs) == 1

    monkeypatch.setattr(sharing, "monotonic", lambda: math.inf)
    trim_caches()
    assert not replays.long_replays._kept
