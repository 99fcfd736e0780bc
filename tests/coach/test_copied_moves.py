"""Moves that "Try again from here" copies into a game are not that game's decisions."""

from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from games.coach.queries.games import games_to_learn_from
from games.models import Game
from tests.decks import HOPELESS

migration = import_module("games.migrations.0027_copied_moves")


def played(api, clock, game, moves):
    for move in moves:
        clock.shift(timedelta(seconds=1))
        game = api.play(game, move)
    return Game.objects.get(public_id=game["id"])


def original_and_copy(api, clock):
    original = played(api, clock, api.new_game(deck=HOPELESS), "DDU" + "D" * 10 + "R")
    again = api.new_game(again=original.public_id, from_seq=12)
    return original, played(api, clock, again, "DDR")


def test_copied_moves_do_not_make_a_game_long_enough_to_learn_from(api, clock):
    original, copy = original_and_copy(api, clock)
    assert (original.copied_seq, copy.copied_seq, copy.moves) == (None, 10, 12)
    assert list(games_to_learn_from(api.player)) == [original]


def test_stored_copies_are_found(api, clock):
    original, _ = original_and_copy(api, clock)
    played(api, clock, api.new_game(again=original.public_id), "DDR")
    Game.objects.update(copied_seq=None)
    migration.find_copies(apps, SimpleNamespace(connection=connection))
    assert [game.copied_seq for game in Game.objects.order_by("pk")] == [None, 10, None]
