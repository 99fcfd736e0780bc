"""Ranks from the tallies equal plain counts, whatever writes the standings."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.models import Player
from games.daily.board import STREAKS
from games.daily.services.streaks import lapse_streaks
from games.models import Game, Standing, Tally
from games.rankings.board import Leaderboard
from games.rankings.queries import leaderboards
from tests.factories import ranked_game

pytestmark = pytest.mark.django_db(transaction=True)

BOARDS = [Leaderboard("one"), Leaderboard("two")]
# On and around the edges of every level's keys.
MERITS = st.builds(
    lambda *parts: sum(part << shift for part, shift in zip(parts, (55, 32, 12, 0), strict=True)),
    *[st.integers(-1, 1)] * 4,
)
WRITES = st.tuples(
    st.sampled_from(BOARDS), st.integers(0, 5), st.none() | MERITS, st.integers(-60, 745)
)


@pytest.fixture
def games():
    return [ranked_game(Player.objects.create_user(f"p{index}")) for index in range(6)]


def write(board, game, merit, score=0):
    row = Standing.objects.filter(board=board.key, player=game.player_id)
    if merit is None:
        row.delete()
    elif not row.update(merit=merit, score=score):
        game.score = score
        Standing.on(board.key, game, merit).save()


def answers(board, merits):
    return [
        leaderboards.size_of(board),
        leaderboards.histogram(board),
        leaderboards.page_of(board, 2, None, size=2).rows,
        [(leaderboards.rank_of(board, m), leaderboards.count_below(board, m)) for m in merits],
    ]


def assert_exact(*probes):
    merits = {*Standing.objects.values_list("merit", flat=True), *probes}
    for board in BOARDS:
        assert answers(board, merits) == answers(board.within(Player.objects.all()), merits)
    assert not Tally.objects.filter(count__lte=0).exists()


@pytest.mark.slow
def test_tallies_agree_with_counting(games):
    @settings(max_examples=60)
    @given(st.lists(WRITES, min_size=5, max_size=25), MERITS)
    def check(writes, probe):
        Standing.objects.all().delete()
        assert not Tally.objects.exists()
        for board, index, merit, score in writes:
            write(board, games[index], merit, score)
        assert_exact(probe)

    check()


def test_inserts_updates_and_cascades_are_counted(games):
    """This also fails if a migration has lost the triggers."""
    Standing.objects.bulk_create(Standing.on(BOARDS[0].key, game, -1) for game in games)
    write(BOARDS[0], games[0], 2**40, 120)
    games[1].player.delete()
    assert (leaderboards.size_of(BOARDS[0]), leaderboards.rank_of(BOARDS[0], -1)) == (5, 2)
    assert_exact()


def test_a_page_shows_a_change_at_once(games):
    write(BOARDS[0], games[0], 1)

    def shown():
        [(_, row)] = leaderboards.page_of(BOARDS[0], 1, None).rows
        return row.player.is_active, row.game.secret_until

    assert shown() == (True, None)
    Player.objects.update(is_active=False)
    Game.objects.update(secret_until=games[0].created_at)
    assert shown() == (False, games[0].created_at)


def test_every_streak_lapses_however_many_batches_it_takes(games):
    Standing.objects.bulk_create(Standing.on(STREAKS.key, game, 2**20 + 3) for game in games)
    Standing.objects.update(streak=1, best_streak=3, lapses_at="2020-01-01 00:00Z")
    lapse_streaks()
    assert set(Standing.objects.values_list("streak", "merit", "lapses_at")) == {(0, 3, None)}
    assert (leaderboards.rank_of(STREAKS, 3), leaderboards.count_below(STREAKS, 4)) == (1, 6)


@pytest.mark.slow
def test_writers_at_once_neither_deadlock_nor_miscount(games):
    def churn(game):
        chance = random.Random(game.pk)
        try:
            for _ in range(30):
                with transaction.atomic():
                    for board in chance.sample(BOARDS, 2):
                        write(board, game, chance.choice([None, -1, 0, 1, 2**32]))
        finally:
            connection.close()

    with ThreadPoolExecutor(len(games)) as threads:
        list(threads.map(churn, games))
    assert_exact()
