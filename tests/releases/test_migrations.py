"""Logs and standings stored before they were packed and tallied."""

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from accounts.models import Player
from games.models import Game, PackedLog, Standing
from games.play.queries import logs
from games.rankings.board import Leaderboard
from games.rankings.queries import leaderboards
from tests.factories import play, ranked_game
from tests.races.racing import beat, look

BEFORE = ("games", "0005_rulings_outlive_accounts")


def entries(model):
    return list(model.objects.order_by("game", "seq").values_list("game", "seq", "move", "ms"))


def current_entries():
    games = Game.objects.order_by("pk")
    return [(game.pk, *entry) for game in games for entry in logs.whole_log_of(game)]


@pytest.mark.slow
def test_logs_are_packed_and_boards_counted_and_both_can_be_undone(transactional_db):
    players = [Player.objects.create_user(f"p{index}") for index in range(4)]
    games = [
        play(ranked_game(p), moves)
        for p, moves in zip(players, ["DR", "DDR", "DDR", "D"], strict=True)
    ]
    packed = current_entries()
    try:
        call_command("migrate", *BEFORE, verbosity=0)
        old = MigrationExecutor(connection).loader.project_state(BEFORE).apps
        old_entry = old.get_model("games", "Entry")
        assert entries(old_entry) == packed
        old_entry.objects.filter(game=games[2].pk, seq=2).delete()
        stored = entries(old_entry)
        for game, merit in zip(games, (-5, 7, 7, 2**56), strict=True):
            old.get_model("games", "Standing").objects.create(
                board="old",
                player_id=game.player_id,
                game_id=game.pk,
                merit=merit,
                score=60,
                via_api=False,
            )
    finally:
        call_command("migrate", verbosity=0)
    assert current_entries() == stored
    assert set(PackedLog.objects.values_list("game", flat=True)) == {games[0].pk, games[1].pk}
    assert "games_entry" not in connection.introspection.table_names(include_views=True)
    board = Leaderboard("old")
    assert [leaderboards.rank_of(board, merit) for merit in (-5, 7, 2**56)] == [4, 2, 1]
    assert leaderboards.histogram(board)[:2] == [0, 4]


@pytest.mark.slow
def test_stored_ratings_are_kept_and_marked_as_a_rebuild_would(account, clock, easy_deals):
    ann = account("ann")
    for index in range(5):
        rival = account(f"r{index}")
        beat(clock, ann, rival)
        beat(clock, rival, ann)
    rows = Standing.objects.order_by("board", "player").values_list(
        "board", "rating", "provisional", "idle_at"
    )
    before = list(rows.all())
    try:
        call_command("migrate", "games", "0009_analyses", verbosity=0)
    finally:
        call_command("migrate", verbosity=0)
    assert list(rows.all()) == before
    assert ann.board("ratings", provisional="false", idle="false") == [(1, "ann")]


@pytest.mark.slow
def test_an_earlier_race_counts_in_its_series_and_its_rematch_still_starts(
    account, clock, easy_deals
):
    ann, bob = account("ann"), account("bob")
    code = beat(clock, ann, bob)
    ann.post(f"races/{code}/rematch/")
    try:
        call_command("migrate", "games", "0033", verbosity=0)
    finally:
        call_command("migrate", verbosity=0)
    assert sorted(look(code)["series"]["wins"]) == [0, 1]
    again = bob.post(f"races/{code}/rematch/").json()
    assert (again["status"], again["series"]) == ("countdown", {"played": 1, "wins": [1, 0]})
