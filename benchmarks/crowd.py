"""Fills a database with made-up results, for timing reads. The games have no logs."""

import random
from collections.abc import Iterator
from datetime import timedelta
from itertools import islice

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.boards.daily import DailyBoard
from games.boards.ratings import RATINGS
from games.boards.scores import ScoresBoard
from games.boards.streaks import STREAKS
from games.engine import format_deck, numbered
from games.models import Game, Leaderboard, Standing
from games.models.standing import merit_of
from games.services.dailies import daily_for

GAMES_EACH = 10
DEVOTEES_GAMES = 10_000

_chance = random.Random(1)
_DECK = format_deck(numbered(1))


def fill(size: int) -> None:
    """`size` accounts, each on every board. One of them, p0, has a long history."""
    daily, today = daily_for(timezone.localdate(), 1), timezone.localdate()
    names = (f"p{index}" for index in range(size))
    while some := list(islice(names, 2000)):
        with transaction.atomic():
            players = Player.objects.bulk_create(Player(username=name) for name in some)
            attempts = [
                _game(player, kind="daily", source="daily", daily=daily) for player in players
            ]
            solo = [_game(player) for _ in range(GAMES_EACH - 1) for player in players]
            Game.objects.bulk_create(attempts + solo)
            boards: list[tuple[Leaderboard, list[Game]]] = [
                (DailyBoard.of(today, 1), attempts),
                (STREAKS, attempts),
            ]
            boards.append((RATINGS, attempts))
            for period in ("week", "month", "all"):
                boards.append((ScoresBoard.of(1, "standard", period, today), solo[: len(some)]))
            Standing.objects.bulk_create(row for each in boards for row in _rows(*each))
    devotee = Player.objects.get(username="p0")
    Game.objects.bulk_create(_game(devotee) for _ in range(DEVOTEES_GAMES))
    # Last place is the slowest rank to count.
    Standing.objects.filter(player=devotee).update(merit=-(2**40))


def _game(player: Player, **fields: object) -> Game:
    won = _chance.random() < 0.4
    return Game(
        **{"source": "random", **fields},
        player=player,
        deck=_DECK,
        draw=1,
        scoring="standard",
        rules_version=1,
        ranked=True,
        status="won" if won else "lost",
        home=52 if won else _chance.randrange(30),
        score=5 * _chance.randrange(-20, 149),
        moves=120,
        ms=_chance.randrange(60_000, 900_000),
        ended_at=timezone.now(),
    )


def _rows(board: Leaderboard, games: list[Game]) -> Iterator[Standing]:
    for game in games:
        days = _chance.randrange(1, 40) if board == STREAKS else 0
        for via_api in (True, False):
            yield Standing(
                board=board.including_programs(via_api).key,
                player=game.player,
                game=game,
                merit=days * 2**20 + days or merit_of(game),
                score=game.score,
                via_api=False,
                rating=1000 if board == RATINGS else None,
                streak=days,
                best_streak=days,
                lapses_on=timezone.localdate() + timedelta(days=2) if days else None,
            )
