"""Checks and plays the moves that players send, and ends games that run out of time."""

import contextlib
from collections.abc import Sequence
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
from games.play.services.ledger import Ledger, StaleError, ledger_for

LONGEST_LOG = 20_000
_REFUSALS = (ForbiddenError, NotFoundError, OutOfSyncError, IllegalMoveError)


class PendingMove(NamedTuple):
    """A move that a player asks for."""

    game_id: int
    player_id: int
    seq: int
    move: Move
    via_api: bool = False
    mover: Listener | None = None


def may_end_its_game(turn: PendingMove) -> bool:
    """A guess from the cache, for scheduling."""
    if isinstance(turn.move, Action):
        return turn.move in (Action.RESIGN, Action.AUTO_COMPLETE)
    is_a_king_going_home = turn.move.column is None and RANK[turn.move.card] == KING
    return is_a_king_going_home and any(
        game.home == len(CARDS) - 1 for game, _ in states.remembered([turn.game_id])
    )


def legal_moves(found: Snapshot) -> list[Move]:
    """What would be accepted now, short of resigning, as far as the seen cards can tell."""
    game, state = found
    if state.is_over or game.is_overdue(timezone.now()) or state.seq >= LONGEST_LOG:
        return []
    allowed = []
    for move in [*Sight.of(state).legal_moves, *[Action.UNDO] * bool(state.undo)]:
        with contextlib.suppress(ForbiddenError, IllegalMoveError):
            game.mode.check_move(game, state, move, game.via_api)
            allowed.append(move)
    return allowed


def play_moves(turns: Sequence[PendingMove]) -> list[Snapshot | Exception]:
    """Commits the turns together. Each gets its game as committed, or the reason it was refused."""
    with contextlib.suppress(StaleError, *_REFUSALS):
        return _play_cached(turns)
    refusals: dict[int, Exception] = {}
    with ledger_for(Game.objects.filter(pk__in={turn.game_id for turn in turns})) as ledger:
        for index, turn in enumerate(turns):
            try:
                _play(ledger, turn)
            except _REFUSALS as refusal:
                refusals[index] = refusal.with_traceback(None)  # which would form a cycle
    return [refusals.get(index) or ledger.games[turn.game_id] for index, turn in enumerate(turns)]


def _play_cached(turns: Sequence[PendingMove]) -> list[Snapshot | Exception]:
    """The usual batch, of legal next moves, needs no read: the save checks the cache against the
    rows. A refusal or a resend saves nothing, so those are judged on locked rows instead."""
    ledger = Ledger(states.remembered({turn.game_id for turn in turns}))
    for turn in turns:
        if turn.game_id not in ledger.games or turn.seq != ledger.games[turn.game_id].state.seq + 1:
            raise StaleError
        if ledger.games[turn.game_id].game.is_held_back:  # the save would not notice its release
            raise StaleError
        _play(ledger, turn)
    with transaction.atomic():
        ledger.save()
    return [ledger.games[turn.game_id] for turn in turns]


def _play(ledger: Ledger, turn: PendingMove) -> None:
    found = ledger.games.get(turn.game_id)
    if found is None or found.game.player_id != turn.player_id:
        raise NotFoundError(GameReason.NO_SUCH_GAME)
    game = found.game
    if turn.move is Action.OUT_OF_TIME:
        raise IllegalMoveError(GameReason.SERVER_CALLS_TIME)
    if 1 <= turn.seq <= game.seq and ledger.logged_move(game.pk, turn.seq) == str(turn.move):
        return  # a resend: acknowledged again, applied once
    if turn.seq != game.seq + 1:
        raise OutOfSyncError(GameReason.OUT_OF_SYNC, seq=game.seq + 1)
    if game.is_overdue(ledger.now):
        ledger.end(game.pk)
        raise IllegalMoveError(GameReason.OUT_OF_TIME)
    if game.seq >= LONGEST_LOG and turn.move is not Action.RESIGN:
        raise IllegalMoveError(GameReason.LOG_FULL, most=LONGEST_LOG)
    ledger.append(game.id, turn.move, turn.via_api, turn.mover)
