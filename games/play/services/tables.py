"""The ledger's part at shared tables, where a move changes the table as well as its own game.

A table's row is locked before any of its games, and until the commit. That gives its moves one
order across all processes, and lets the move that decides it end the other games without deadlock.
"""

import json
from collections.abc import Collection
from typing import Self

from django.db.models import QuerySet

from games.engine import Action, Move, State
from games.models import Game, Kind, SharedTable
from games.play.queries.tables import tables_of
from games.play.services.statements import execute

_SAVE = f"""
    INSERT INTO {SharedTable._meta.db_table} (race_id, is_team, game_ids, "order", piles, awaited)
    VALUES {{rows}} ON CONFLICT (race_id) DO UPDATE
    SET "order" = excluded."order", piles = excluded.piles, awaited = excluded.awaited
"""


class Tables:
    """Some locked tables, and the changes that are about to be saved."""

    def __init__(self, race_ids: Collection[int | None]) -> None:
        """Call it inside a transaction."""
        self._rows = tables_of(race_ids, lock=True)
        self._before = {race_id: row.position for race_id, row in self._rows.items()}
        self._positions = dict(self._before)
        self._changed: set[int | None] = set()

    @classmethod
    def of(cls, games: QuerySet[Game]) -> Self:
        return cls(set(games.filter(kind=Kind.SHARED).values_list("race", flat=True)))

    def play(self, game: Game, state: State, move: Move) -> State:
        """Plays any game's move, at its table if it has one. Raises IllegalMoveError."""
        if game.kind != Kind.SHARED:
            return state.play(move)
        if move is Action.OUT_OF_TIME:  # which is no player's move, so it is not in the order
            self.stop(game)
            return state.play(move)
        row = self._rows[game.race_id]
        seat = row.game_ids.index(game.pk)
        self._positions[game.race_id], state = self._positions[game.race_id].play(seat, state, move)
        row.order += str(seat)
        self._changed.add(game.race_id)
        return state

    def is_up_to_date(self, game: Game) -> bool:
        """Whether it is at a table, and has every move that the table has for it."""
        row = self._rows.get(game.race_id)
        return row is not None and row.seq_of(game.pk) == game.seq

    def stop(self, game: Game) -> None:
        if row := self._rows.get(game.race_id):
            seat = row.game_ids.index(game.pk)
            self._positions[game.race_id] = self._positions[game.race_id].without(seat)
            self._changed.add(game.race_id)

    def facing(self, game: Game, state: State) -> State:
        table = self._positions.get(game.race_id)
        return table.facing(state) if table else state

    def decided(self) -> list[int | None]:
        """The races whose tables these changes have ended."""
        return [race_id for race_id in self._changed if self._positions[race_id].is_over]

    def freed_or_blocked(self) -> list[int]:
        """The games that a change to the piles has given a move, or has left with none."""
        return [
            game_id
            for race_id in self._changed
            for before, after in [(self._before[race_id], self._positions[race_id])]
            if before.piles != after.piles
            for seat, game_id in enumerate(self._rows[race_id].game_ids)
            if before.awaited[seat] == after.awaited[seat]
            and before.can_move(seat) != after.can_move(seat)
        ]

    def save(self) -> None:
        rows = [self._rows[race_id] for race_id in self._changed]
        for row in rows:
            row.position = self._positions[row.pk]
        execute(_SAVE, [_values_of(row) for row in rows])


def _values_of(row: SharedTable) -> tuple[object, ...]:
    return row.pk, row.is_team, json.dumps(row.game_ids), row.order, row.piles, row.awaited
