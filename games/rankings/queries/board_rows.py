"""Counts a board's standings, and reads them with the player and game fields that it shows.

Building the query and the model instances would take ten times as long as running it. So this is
raw SQL, and an instance is reused while its values are the same. Do not modify one.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django.db.models import Count, QuerySet
from django.utils import timezone

from accounts.models import Player
from accounts.prepared import Columns, rows
from games.models import Game, Standing
from games.rankings.board.base import Leaderboard
from games.rankings.queries import tallies

_COLUMNS: list[Columns[Any]] = [
    Columns(Standing),
    Columns(Player, only=["id", "username", "is_bot", "is_guest", "is_active"]),
    Columns(
        Game, only=["id", "public_id", "status", "secret_until", "home", "score", "ms", "moves"]
    ),
]
_WITH_PLAYER_AND_GAME = f"""
    SELECT {", ".join(each.sql for each in _COLUMNS)} FROM games_standing
    JOIN accounts_player ON accounts_player.id = games_standing.player_id
    JOIN games_game ON games_game.id = games_standing.game_id
    WHERE games_standing.id IN ({{ids}}) ORDER BY merit DESC, games_standing.id
"""
# The offset is applied on the index alone, before any join.
_SLICE = "SELECT id FROM games_standing WHERE board = %s ORDER BY merit DESC, id LIMIT %s OFFSET %s"
_OF_PLAYER = "SELECT id FROM games_standing WHERE board = %s AND player_id = %s"
_HAS_PROGRAMS = "SELECT 1 FROM games_standing WHERE board = %s AND via_api LIMIT 1"


class AllRows:
    """All of a board's rows, counted from its tallies."""

    def __init__(self, key: str) -> None:
        self._key = key

    def sliced(self, start: int, count: int) -> list[Standing]:
        return _read(_SLICE, [self._key, count, start])

    def of_player(self, player_id: int) -> list[Standing]:
        return _read(_OF_PLAYER, [self._key, player_id])

    def has_programs(self) -> bool:
        return bool(rows(_HAS_PROGRAMS, self._key))

    def size(self) -> int:
        return tallies.size(self._key)

    def above(self, merit: int) -> int:
        return tallies.above(self._key, merit)

    def below(self, merit: int) -> int:
        return tallies.below(self._key, merit)

    def scores(self) -> list[tuple[int, int]]:
        return tallies.scores(self._key)


class FilteredRows:
    """Some of a board's rows, such as a club's. They have no tallies, so they are counted."""

    def __init__(self, standings: QuerySet[Standing]) -> None:
        self._standings = standings

    def sliced(self, start: int, count: int) -> list[Standing]:
        return _read_all(self._standings.order_by("-merit", "pk")[start : start + count])

    def of_player(self, player_id: int) -> list[Standing]:
        return _read_all(self._standings.filter(player=player_id))

    def has_programs(self) -> bool:
        return self._standings.filter(via_api=True).exists()

    def size(self) -> int:
        return self._standings.count()

    def above(self, merit: int) -> int:
        return self._standings.filter(merit__gt=merit).count()

    def below(self, merit: int) -> int:
        return self._standings.filter(merit__lt=merit).count()

    def scores(self) -> list[tuple[int, int]]:
        return list(self._standings.values_list("score").annotate(count=Count("*")))


def rows_of(board: Leaderboard) -> AllRows | FilteredRows:
    if board.scope is None and board.provisional and board.idle:
        return AllRows(board.key)
    standings = Standing.objects.filter(board=board.key)
    if board.scope is not None:
        standings = standings.filter(player__in=board.scope)
    if not board.provisional:  # the second condition lets it use the partial index
        standings = standings.filter(provisional=False, idle_at__isnull=False)
    if not board.idle:
        standings = standings.filter(idle_at__gt=timezone.now())
    return FilteredRows(standings)


def _read_all(standings: QuerySet[Standing]) -> list[Standing]:
    ids = list(standings.values_list("pk", flat=True))
    return _read(", ".join(["%s"] * len(ids)), ids) if ids else []


def _read(ids_sql: str, values: Sequence[Any]) -> list[Standing]:
    return list(map(_standing, rows(_WITH_PLAYER_AND_GAME.format(ids=ids_sql), *values)))


@lru_cache(maxsize=2000)
def _standing(row: tuple[Any, ...]) -> Any:
    values = iter(row)
    made: list[Any] = [each.read(values) for each in _COLUMNS]
    standing, standing.player, standing.game = made
    return standing
