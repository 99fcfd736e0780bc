"""Reads standings with what a board shows of their players and games.

Building the query and the model instances would take ten times as long as running it. So this is
raw SQL, and an instance is reused while its values are the same. Do not modify one.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from accounts.models import Player
from accounts.prepared import Columns, rows
from games.models import Game, Standing

_COLUMNS: list[Columns[Any]] = [
    Columns(Standing),
    Columns(Player, only=["id", "username", "is_bot", "is_guest", "is_active"]),
    Columns(
        Game, only=["id", "public_id", "status", "secret_until", "home", "score", "ms", "moves"]
    ),
]
_SHOWN = f"""
    SELECT {", ".join(each.sql for each in _COLUMNS)} FROM games_standing
    JOIN accounts_player ON accounts_player.id = games_standing.player_id
    JOIN games_game ON games_game.id = games_standing.game_id
    WHERE games_standing.id IN ({{ids}}) ORDER BY merit DESC, games_standing.id
"""
# The offset is applied on the index alone, before any join.
_SLICE = "SELECT id FROM games_standing WHERE board = %s ORDER BY merit DESC, id LIMIT %s OFFSET %s"
_HELD = "SELECT id FROM games_standing WHERE board = %s AND player_id = %s"


def sliced(board: str, start: int, count: int) -> list[Standing]:
    return _read(_SLICE, [board, count, start])


def held_by(board: str, player_id: int) -> list[Standing]:
    return _read(_HELD, [board, player_id])


def with_ids(ids: Sequence[int]) -> list[Standing]:
    return _read(", ".join(["%s"] * len(ids)), ids) if ids else []


def _read(ids: str, values: Sequence[Any]) -> list[Standing]:
    return list(map(_standing, rows(_SHOWN.format(ids=ids), *values)))


@lru_cache(maxsize=2000)
def _standing(row: tuple[Any, ...]) -> Any:
    values = iter(row)
    made: list[Any] = [each.read(values) for each in _COLUMNS]
    standing, standing.player, standing.game = made
    return standing
