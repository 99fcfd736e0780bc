"""Checks and plays a batch of the moves that players send.

Games come from this process's cache, which is out of date if another process has moved them. So the
save is conditional on the cached rows (an optimistic lock). If it fails, the whole batch is played
again on rows read under a lock. So is a batch with a refused or resent move, since a stale cache
could be the cause; but not at a shared table, where refusals are common and the table's row shows
whether the cache is stale. A refusal affects only its own move.
"""

import contextlib
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from games.common.broadcast import Listener
from games.common.errors import ForbiddenError, NotFoundError, OutOfSyncError
from games.engine import Action, IllegalMoveError, Move, Sight
from games.engine.cards import CARDS, KING, RANK
from games.models import Game
from games.play.queries import states
from games.play.queries.states import Snapshot
from games.play.reasons import GameReason
from games.play.services.ledger import Ledger, StaleError, is_packed_at, ledger_for
from games.play.services.tables import Tables

LONGEST_LOG = 20_000
_REFUSALS = (ForbiddenError, NotFoundError, OutOfSyncError, IllegalMoveError)


class PendingMove(NamedTuple):
    game_id: int
    player_id: int
    seq: int
    move: Move
    via_api: bool = False
    sender: Listener | None = None


def may_be_costly(pending: PendingMove) -> bool:
    """Whether it packs its game's log or ends the game. A guess from the cache, for scheduling."""
    if is_packed_at(pending.game_id, pending.seq):
        return True
    if isinstance(pending.move, Action):
        return pending.move in (Action.RESIGN, Action.AUTO_COMPLETE)
    is_king_to_foundation = pending.move.column is None and RANK[pending.move.card] == KING
    return is_king_to_foundation and any(
        game.home == len(CARDS) - 1 for game, _ in states.remembered([pending.game_id])
    )


def legal_moves(found: Snapshot) -> list[Move]:
    """What would be accepted now, short of resigning, as far as the seen cards can tell."""
    game, state = found
    if state.is_over or game.is_overdue(timezone.now()) or state.seq >= LONGEST_LOG:
        return []
    allowed = []
    sight = Sight.of(replace(state, undo=None))  # which would walk a history that may be long
    for move in [*sight.legal_moves, *[Action.UNDO] * bool(state.undo)]:
        with contextlib.suppress(ForbiddenError, IllegalMoveError):
            game.mode.check_move(game, state, move, game.via_api)
            allowed.append(move)
    return allowed


def play_moves(batch: Sequence[PendingMove]) -> list[Snapshot | Exception]:
    """Commits the moves together. Each gets its game as committed, or the reason it was refused."""
    with contextlib.suppress(StaleError, *_REFUSALS):
        return _play_cached(batch)
    refusals: dict[int, Exception] = {}
    with ledger_for(Game.objects.filter(pk__in={pending.game_id for pending in batch})) as ledger:
        for index, pending in enumerate(batch):
            try:
                _play(ledger, pending)
            except _REFUSALS as refusal:
                refusals[index] = refusal.with_traceback(None)  # which would form a cycle
    return [refusals.get(index) or ledger.games[each.game_id] for index, each in enumerate(batch)]


def _play_cached(batch: Sequence[PendingMove]) -> list[Snapshot | Exception]:
    """The usual batch, of legal next moves, reads nothing but its shared tables."""
    game_ids = {pending.game_id for pending in batch}
    found = states.remembered(game_ids)
    if len(found) < len(game_ids):
        raise StaleError
    refusals: dict[int, Exception] = {}
    with transaction.atomic():
        tables = Tables(states.shared_races(game for game, _ in found))
        ledger = Ledger(found, tables)
        for index, pending in enumerate(batch):
            cached = ledger.games[pending.game_id]
            if pending.seq != cached.state.seq + 1:
                raise StaleError
            if cached.game.is_secret_lookalike:  # the optimistic lock does not cover `secret_until`
                raise StaleError
            try:
                _play(ledger, pending)
            except IllegalMoveError as refusal:
                if not tables.is_up_to_date(cached.game):
                    raise
                refusals[index] = refusal.with_traceback(None)
        ledger.save()
    return [refusals.get(index) or ledger.games[each.game_id] for index, each in enumerate(batch)]


def _play(ledger: Ledger, pending: PendingMove) -> None:
    found = ledger.games.get(pending.game_id)
    if found is None or found.game.player_id != pending.player_id:
        raise NotFoundError(GameReason.NO_SUCH_GAME)
    game = found.game
    if pending.move is Action.OUT_OF_TIME:
        raise IllegalMoveError(GameReason.SERVER_CALLS_TIME)
    if 1 <= pending.seq <= game.seq and ledger.logged_move(game.pk, pending.seq) == str(
        pending.move
    ):
        return  # a resend: acknowledged again, applied once
    if pending.seq != game.seq + 1:
        raise OutOfSyncError(GameReason.OUT_OF_SYNC, seq=game.seq + 1)
    if game.is_overdue(ledger.now):
        ledger.end(game.pk)
        raise IllegalMoveError(GameReason.OUT_OF_TIME)
    if game.seq >= LONGEST_LOG and pending.move is not Action.RESIGN:
        raise IllegalMoveError(GameReason.LOG_FULL, most=LONGEST_LOG)
    ledger.append(game.id, pending.move, pending.via_api, pending.sender)
