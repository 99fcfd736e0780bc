"""Rebuilds and deletions run as many short transactions, and anything may happen between them."""

from datetime import timedelta

import pytest
from django.db import OperationalError, connection, transaction
from django.db.models.signals import pre_delete

from accounts.models import Player
from accounts.services import create_guest, delete_player
from games.common.batches import in_batches
from games.models import Game, PackedLog, PendingRebuild, Standing, Tally
from games.moderation.services.rulings import set_banned
from games.play.services import clearing
from games.rankings.services import standings
from games.rankings.services.voiding import set_voided
from tests.decks import EASY_WIN
from tests.factories import play, ranked_game


@pytest.fixture
def win(clock):
    def won_in(player, seconds):
        game = play(ranked_game(player), EASY_WIN[:1])
        clock.shift(timedelta(seconds=seconds))
        return play(game, EASY_WIN[1:])

    return won_in


@pytest.fixture
def ann(clock):
    return Player.objects.create_user("ann")


@pytest.fixture
def operator(clock):
    return Player.objects.create_user("root")


@pytest.fixture
def meanwhile(monkeypatch):
    """Runs something once, after the next rebuild has read the games and written one batch."""

    def arrange(event):
        def interrupted(items):
            monkeypatch.setattr(standings, "in_batches", in_batches)
            yield items[:1]
            assert not connection.in_atomic_block
            event()
            yield items[1:]

        monkeypatch.setattr(standings, "in_batches", interrupted)

    return arrange


def shown():
    assert not PendingRebuild.objects.exists()
    return list(Standing.objects.values_list("game", flat=True))


@pytest.mark.parametrize(("seconds", "is_best"), [(20, True), (40, False)])
def test_a_game_that_ends_during_a_rebuild_counts(ann, operator, win, meanwhile, seconds, is_best):
    cheat, honest, late = win(ann, 10), win(ann, 30), []
    meanwhile(lambda: late.append(win(ann, seconds)))
    set_voided(cheat, operator, "Too quick", voided=True)
    assert shown() == [(late[0] if is_best else honest).pk] * 6


def test_a_ban_overtakes_a_rebuild(ann, operator, win, meanwhile):
    cheat, _ = win(ann, 10), win(ann, 30)
    meanwhile(lambda: set_banned(ann, operator, "Again", banned=True))
    set_voided(cheat, operator, "Too quick", voided=True)
    assert shown() == []


def test_a_chore_finishes_a_rebuild_that_failed(ann, operator, win, meanwhile):
    def fail():
        raise OperationalError

    cheat, honest = win(ann, 10), win(ann, 30)
    meanwhile(fail)
    set_voided(cheat, operator, "Too quick", voided=True)
    assert Standing.objects.filter(game=cheat).count() == 5
    standings.finish_rebuilds()
    assert shown() == [honest.pk] * 6


def test_a_rebuild_is_rolled_back_with_its_cause(ann, operator, win):
    game = win(ann, 10)
    with transaction.atomic():
        set_banned(ann, operator, "A mistake", banned=True)
        transaction.set_rollback(True)
    assert shown() == [game.pk] * 6


@pytest.fixture
def games_left():
    """How many games each deleted player still had."""
    counts = []

    def count(instance, **_):
        counts.append(instance.games.count())

    pre_delete.connect(count, Player)
    yield counts
    pre_delete.disconnect(count, Player)


def test_a_history_is_deleted_before_its_player(ann, win, games_left):
    win(ann, 10)
    delete_player(ann)
    assert games_left == [0]
    assert [model.objects.count() for model in (PackedLog, Standing, Tally)] == [0, 0, 0]


def test_an_idle_guests_history_is_too(clock, ann, games_left, monkeypatch):
    monkeypatch.setattr(clearing, "_FEW_GAMES", 1)
    guest = create_guest()
    for player in (ann, ann, guest, guest):
        play(ranked_game(player), "DR")
    clock.shift(timedelta(days=500))
    clearing.clear_idle_guests()
    assert games_left == [0]
    assert Game.objects.filter(player=ann).count() == 2
