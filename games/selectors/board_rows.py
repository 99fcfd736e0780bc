"""Reads standings with what a board shows of their players and games.

Building the query and the model instances would take ten times as long as running it. So this is
raw SQL, and an instance is reused while its values are the same. Do not modify one.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Model

from accounts.models import Player
from games.models import Game, Standing


def _in_order(model: type[Model], *names: str) -> list[str]:
    """`from_db` needs the model's own order."""
    return [field.attname for field in model._meta.concrete_fields if field.attname in names]


_COLUMNS: dict[type[Model], list[str]] = {
    Standing: [field.attname for field in Standing._meta.concrete_fields],
    Player: _in_order(Player, "id", "username", "is_bot", "is_guest", "is_active"),
    Game: _in_order(
        Game, "id", "public_id", "status", "secret_until", "home", "score", "ms", "moves"
    ),
}
_SELECTED = [f"{model._meta.db_table}.{name}" for model in _COLUMNS for name in _COLUMNS[model]]
_SHOWN = f"""
    SELECT {", ".join(_SELECTED)} FROM games_standing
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
    with connection.cursor() as cursor:
        cursor.execute(_SHOWN.format(ids=ids), values)
        return list(map(_standing, cursor.fetchall()))


@lru_cache(maxsize=2000)
def _standing(row: tuple[Any, ...]) -> Any:
    values = map(_aware, row)
    made: list[Any] = [
        model.from_db(DEFAULT_DB_ALIAS, names, [next(values) for _ in names])
        for model, names in _COLUMNS.items()
    ]
    standing, standing.player, standing.game = made
    return standing


def _aware(value: object) -> object:
    """SQLite stores times in UTC, without their zone."""
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) and not value.tzinfo else value
