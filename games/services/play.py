"""Checks and plays the moves that players send, and ends games that run out of time."""

import contextlib
from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.broadcast import Listener
from games.engine import Action, IllegalMoveError, Move, Sight, Status
from games.engine.cards import CARDS, KING, RANK
from games.errors import (
    DATABASE_AWAY,
    DamagedGameError,
    ForbiddenError,
    NotFoundError,
    OutOfSyncError,
    isolated,
)
from games.models import Game
from games.models.game import LONGEST_IDLE
from games.reasons import Reason
from games.selectors import states
from games.selectors.states import Snapshot
from games.services.ledger import Ledger, StaleError, ledger_for, write_off
from games.services.sweeps import in_batches

LONGEST_LOG = 20_000
_ENDED_AT_ONCE = 8  # races, or games that are in none
_REFUSALS = (ForbiddenError, NotFoundError, OutOfSyncError, IllegalMoveError)


class Turn(NamedTuple):
    """A move that a player asks for."""

    game_id: int
    player_id: int
    seq: int
    move: Move
    via_api: bool = False
    mover: Listener | None = None


def may_end_its_game(turn: Turn) -> bool:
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


def play_turns(turns: Sequence[Turn]) -> list[Snapshot | Exception]:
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


def resign(game: Game, via_api: bool = False) -> None:
    """Ends the game, unless it has ended already. Its mode may refuse, as it may any move."""
    try:
        with ledger_for(Game.objects.filter(pk=game.pk, status=Status.PLAYING)) as ledger:
            for game_id in ledger.games:
                ledger.end(game_id, via_api)
    except DamagedGameError:
        write_off(game.pk)


def end_overdue(games: QuerySet[Game]) -> None:
    """Ends those of the games that are past their deadline. A request passes only its own."""
    _call_time(games.filter(deadline__isnull=False, deadline__lte=timezone.now()))


def end_timed_games() -> None:
    end_overdue(Game.objects.all())


def end_idle_games() -> None:
    since = timezone.now() - LONGEST_IDLE
    idle = Q(created_at__lte=since) & (Q(played_at=None) | Q(played_at__lte=since))
    _call_time(Game.objects.filter(idle, deadline=None))


def _call_time(games: QuerySet[Game]) -> None:
    overdue = games.filter(status=Status.PLAYING)
    together: dict[int, list[int]] = {}  # a race's games, or one game under its negated id
    for game_id, race_id in overdue.values_list("pk", "race"):
        together.setdefault(race_id or -game_id, []).append(game_id)
    for batch in in_batches(list(together.values()), _ENDED_AT_ONCE):
        _call_time_on(overdue, [game_id for ids in batch for game_id in ids])


def _call_time_on(overdue: QuerySet[Game], ids: list[int]) -> None:
    """In one transaction, or one game at a time if some game makes that fail."""
    try:
        with ledger_for(overdue.filter(pk__in=ids).prefetch_related("race")) as ledger:
            for game_id in ledger.games:
                ledger.end(game_id)
    except DATABASE_AWAY:
        raise
    except Exception:
        for game_id in ids:
            if len(ids) > 1:
                _call_time_on(overdue, [game_id])
            else:
                with isolated(f"overdue game {game_id}"):
                    write_off(game_id)


def _play_cached(turns: Sequence[Turn]) -> list[Snapshot | Exception]:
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


def _play(ledger: Ledger, turn: Turn) -> None:
    found = ledger.games.get(turn.game_id)
    if found is None or found.game.player_id != turn.player_id:
        raise NotFoundError(Reason.NO_SUCH_GAME)
    game = found.game
    if turn.move is Action.OUT_OF_TIME:
        raise IllegalMoveError(Reason.SERVER_CALLS_TIME)
    if 1 <= turn.seq <= game.seq and ledger.logged_move(game.pk, turn.seq) == str(turn.move):
        return  # a resend: acknowledged again, applied once
    if turn.seq != game.seq + 1:
        raise OutOfSyncError(Reason.OUT_OF_SYNC, seq=game.seq + 1)
    if game.is_overdue(ledger.now):
        ledger.end(game.pk)
        raise IllegalMoveError(Reason.OUT_OF_TIME)
    if game.seq >= LONGEST_LOG and turn.move is not Action.RESIGN:
        raise IllegalMoveError(Reason.LOG_FULL, most=LONGEST_LOG)
    ledger.append(game.id, turn.move, turn.via_api, turn.mover)
