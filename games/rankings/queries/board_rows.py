"""Counts a board's standings, and reads them with the player and game fields that it shows.

Building the query and the model instances would take ten times as long as running it. So this is
raw SQL, and an instance is reused while its values are the same. Do not modify one.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.utils import timezone

from accounts.models import Player
from accounts.prepared import Columns, rows
from games.models import Game, Standing
from games.models.rankings import MERIT_LEVELS, SCORE_LEVEL
from games.rankings.board import Leaderboard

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
    LEFT JOIN games_game ON games_game.id = games_standing.game_id
    WHERE games_standing.id IN ({{ids}}) ORDER BY merit DESC, games_standing.id
"""
# The offset is applied on the index alone, before any join.
_SLICE = "SELECT id FROM games_standing WHERE board = %s ORDER BY merit DESC, id LIMIT %s OFFSET %s"
_OF_PLAYER = "SELECT id FROM games_standing WHERE board = %s AND player_id = %s"
_HAS_PROGRAMS = "SELECT 1 FROM games_standing WHERE board = %s AND via_api LIMIT 1"

_LEVEL = "FROM games_tally WHERE board = %s AND level = %s"
_SUM = f"(SELECT coalesce(sum(count), 0) {_LEVEL} AND key BETWEEN %s AND %s)"
_TOP, _MAX_KEY = MERIT_LEVELS[0], 2**62


@dataclass
class AllRows:
    """All of a board's rows, counted from its tallies."""

    key: str

    def sliced(self, start: int, count: int) -> list[Standing]:
        return _read(_SLICE, [self.key, count, start])

    def of_player(self, player_id: int) -> list[Standing]:
        return _read(_OF_PLAYER, [self.key, player_id])

    def has_programs(self) -> bool:
        return bool(rows(_HAS_PROGRAMS, self.key))

    def size(self) -> int:
        return self._total([(_TOP, -_MAX_KEY, _MAX_KEY)])

    def above(self, merit: int) -> int:
        return self._total([(level, key + 1, last) for level, _, key, last in _key_ranges(merit)])

    def below(self, merit: int) -> int:
        return self._total([(level, first, key - 1) for level, first, key, _ in _key_ranges(merit)])

    def scores(self) -> list[tuple[int, int]]:
        """Each score, and how many rows have it."""
        return rows(f"SELECT key, count {_LEVEL}", self.key, SCORE_LEVEL)

    def _total(self, ranges: list[tuple[int, int, int]]) -> int:
        values = [value for each in ranges for value in (self.key, *each)]
        [(total,)] = rows(f"SELECT {' + '.join([_SUM] * len(ranges))}", *values)
        return int(total)


@dataclass
class FilteredRows:
    """Some of a board's rows, such as a club's. They have no tallies, so they are counted."""

    standings: QuerySet[Standing]

    def sliced(self, start: int, count: int) -> list[Standing]:
        return _read_all(self.standings.order_by("-merit", "pk")[start : start + count])

    def of_player(self, player_id: int) -> list[Standing]:
        return _read_all(self.standings.filter(player=player_id))

    def has_programs(self) -> bool:
        return self.standings.filter(via_api=True).exists()

    def size(self) -> int:
        return self.standings.count()

    def above(self, merit: int) -> int:
        return self.standings.filter(merit__gt=merit).count()

    def below(self, merit: int) -> int:
        return self.standings.filter(merit__lt=merit).count()

    def scores(self) -> list[tuple[int, int]]:
        return list(self.standings.values_list("score").annotate(count=Count("*")))


def rows_of(board: Leaderboard) -> AllRows | FilteredRows:
    if board.scope is None and board.provisional and board.idle:
        return AllRows(board.key)
    standings = Standing.objects.filter(board=board.key)
    if board.scope is not None:
        # By id, or SQLite may walk the whole board in order, looking for these few players.
        own_row = Subquery(standings.filter(player=OuterRef("pk")).values("pk"))
        standings = Standing.objects.filter(pk__in=board.scope.values_list(own_row))
    if not board.provisional:  # the second condition lets it use the partial index
        standings = standings.filter(provisional=False, idle_at__isnull=False)
    if not board.idle:
        standings = standings.filter(idle_at__gt=timezone.now())
    return FilteredRows(standings)


def _key_ranges(merit: int) -> list[tuple[int, int, int, int]]:
    """(level, first, key, last) for each level: the merit's key there, and the range of keys that
    share its key at the coarser level before."""
    path = [(_TOP, -_MAX_KEY, merit >> _TOP, _MAX_KEY)]
    for coarser, level in pairwise(MERIT_LEVELS):
        key, mask = merit >> level, 2 ** (coarser - level) - 1
        path.append((level, key & ~mask, key, key | mask))
    return path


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
