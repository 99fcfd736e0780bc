"""Decides what becomes of the moves that players send."""

import contextlib
from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.broadcast import Listener
from games.engine import Action, IllegalMoveError, Move, Status
from games.errors import ForbiddenError, NotFoundError, OutOfSyncError
from games.models import Game
from games.models.game import LONGEST_IDLE
from games.reasons import Reason
from games.selectors import states
from games.selectors.access import NO_SUCH_GAME
from games.selectors.states import Snapshot
from games.services.ledger import Ledger, StaleError, ledger_for

LONGEST_LOG = 20_000
_ENDED_AT_ONCE = 100
_REFUSALS = (ForbiddenError, NotFoundError, OutOfSyncError, IllegalMoveError)


class Turn(NamedTuple):
    """A move that a player asks for."""

    game_id: int
    player_id: int
    seq: int
    move: Move
    by_program: bool = False
    mover: Listener | None = None


def play_turns(turns: Sequence[Turn]) -> list[Snapshot | Exception]:
    """Commits the turns together. Each gets its game as committed, or the reason it was refused."""
    with contextlib.suppress(StaleError, *_REFUSALS):
        return _play_from_memory(turns)
    refusals: dict[int, Exception] = {}
    with ledger_for(Game.objects.filter(pk__in={turn.game_id for turn in turns})) as ledger:
        for index, turn in enumerate(turns):
            try:
                _play(ledger, turn)
            except _REFUSALS as refusal:
                refusals[index] = refusal
    return [refusals.get(index) or ledger.games[turn.game_id] for index, turn in enumerate(turns)]


def resign(game: Game, by_program: bool = False) -> None:
    """Ends the game, unless it has ended already."""
    with ledger_for(Game.objects.filter(pk=game.pk, status=Status.PLAYING)) as ledger:
        for game_id, (locked, _) in ledger.games.items():
            if locked.is_overdue(ledger.now):
                ledger.append(game_id, Action.OUT_OF_TIME)
            else:
                ledger.append(game_id, Action.RESIGN, by_program)


def end_timed_games() -> None:
    _call_time(Game.objects.filter(deadline__isnull=False, deadline__lte=timezone.now()))


def end_idle_games() -> None:
    since = timezone.now() - LONGEST_IDLE
    idle = Q(created_at__lte=since) & (Q(clock_at=None) | Q(clock_at__lte=since))
    _call_time(Game.objects.filter(idle))


def _call_time(games: QuerySet[Game]) -> None:
    overdue = games.filter(status=Status.PLAYING)
    while some := list(overdue.values_list("pk", flat=True)[:_ENDED_AT_ONCE]):
        with ledger_for(overdue.filter(pk__in=some)) as ledger:
            for game_id in ledger.games:
                ledger.append(game_id, Action.OUT_OF_TIME)


def _play_from_memory(turns: Sequence[Turn]) -> list[Snapshot | Exception]:
    """The usual batch, of good next moves, needs no read. Saving it proves the memory right; a
    refusal or a resend would prove nothing, so those are left to be judged from the database."""
    ledger = Ledger(states.remembered({turn.game_id for turn in turns}))
    for turn in turns:
        if turn.game_id not in ledger.games or turn.seq != ledger.games[turn.game_id].state.seq + 1:
            raise StaleError
        _play(ledger, turn)
    with transaction.atomic():
        ledger.save()
    return [ledger.games[turn.game_id] for turn in turns]


def _play(ledger: Ledger, turn: Turn) -> None:
    found = ledger.games.get(turn.game_id)
    if found is None or found.game.player_id != turn.player_id:
        raise NotFoundError(NO_SUCH_GAME)
    game = found.game
    if turn.move is Action.OUT_OF_TIME:
        raise IllegalMoveError(Reason.SERVER_CALLS_TIME)
    if 1 <= turn.seq <= game.seq and ledger.logged_move(game.pk, turn.seq) == str(turn.move):
        return  # a resend: acknowledged again, applied once
    if turn.seq != game.seq + 1:
        raise OutOfSyncError(Reason.OUT_OF_SYNC, seq=game.seq + 1)
    if turn.by_program and game.race_id and game.ranked and not game.via_api:
        raise ForbiddenError(Reason.PEOPLE_ONLY)
    if game.is_overdue(ledger.now):
        ledger.append(game.pk, Action.OUT_OF_TIME)
        raise IllegalMoveError(Reason.OUT_OF_TIME)
    if game.seq >= LONGEST_LOG and turn.move is not Action.RESIGN:
        raise IllegalMoveError(Reason.LOG_FULL, most=LONGEST_LOG)
    ledger.append(game.pk, turn.move, turn.by_program, turn.mover)
