"""A career that is kept in memory is always what a recount would give."""

import random
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.utils import timezone

from accounts.services import create_guest
from games.models import Game
from games.overview.queries import statistics_of
from games.progress.queries import careers
from games.progress.queries.careers import career_of
from games.progress.rules.career import Career

pytestmark = pytest.mark.django_db

START = timezone.now()


@pytest.fixture(autouse=True)
def _small_limits(monkeypatch):
    monkeypatch.setattr(careers, "FEWEST_GAMES_KEPT", 2)
    monkeypatch.setattr(careers, "MOST_KEPT", 2)
    monkeypatch.setattr(careers, "_GAMES_AT_ONCE", 7)


def ended(player, minute, **fields):
    fixed = {"source": "random", "draw": 1, "scoring": "standard", "rules_version": 1, "moves": 120}
    fields = fixed | {"status": "won", "score": 500} | fields
    return Game.objects.create(player=player, ended_at=START + timedelta(minutes=minute), **fields)


def games_read(*arguments):
    with patch.object(Career, "add", autospec=True, side_effect=Career.add) as add:
        career_of(*arguments)
    return add.call_count


def test_whatever_happens_to_the_games():
    chance, player, other = random.Random(1), create_guest(), create_guest()
    for minute in range(60):
        ended(
            chance.choice([player, player, player, other]),
            chance.choice([minute, minute, minute - 1, chance.randrange(60)]),
            status=chance.choice(["won", "won", "lost"]),
            source=chance.choice(["random", "winnable", "typed"]),
            draw=chance.choice([1, 3]),
            **{field: chance.randrange(100, 300_000) for field in ("ms", "score", "moves")},
        )
        some = Game.objects.filter(pk=chance.choice(list(Game.objects.all())).pk)
        if minute % 3 == 0:
            some.update(**chance.choice([{"voided": True}, {"voided": False}, {"player": player}]))
        kept = career_of(player)
        with patch.dict(careers._kept, clear=True):
            assert kept == career_of(player)

    statistics, bests = statistics_of(player), career_of(player).bests
    assert bests == {
        each[:3]: (each.best_ms, each.best_score, each.fewest_moves)
        for each in statistics.by_options
    }


def test_only_new_games_are_read_and_old_news_leaves_it_kept():
    player = create_guest()
    games = [ended(player, minute) for minute in range(5)]
    assert [games_read(player), games_read(player)] == [5, 0]
    assert games_read(player, ended(player, 5)) == 1
    assert [games_read(player, games[2]), games_read(player)] == [3, 0]


def test_the_last_used_are_kept_and_a_short_one_takes_no_place():
    ann, bob, cat, new = players = [create_guest() for _ in range(4)]
    for player in [*players, ann, bob, cat]:
        ended(player, 0)
    for player in (ann, bob, ann, cat, new):
        career_of(player)
    assert list(careers._kept) == [ann.pk, cat.pk]
