"""Resigns games, and ends those that are overdue.

The timekeeper, a chore, ends overdue games, and then features run their own deadlines on
`deadlines_checked`. A request also ends any overdue game that it is about to display.
"""

from datetime import datetime
from typing import Any

from django.db import connection, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.common.background import Chore, earliest
from games.common.batches import in_batches
from games.common.errors import DATABASE_AWAY, TEMPORARY, DamagedGameError, isolated
from games.engine import Status
from games.models import Game
from games.models.game import LONGEST_IDLE
from games.play.queries import states
from games.play.queries.long_logs import is_long
from games.play.services.ledger import end_damaged_game, ledger_for
from games.play.signals import deadlines_checked

_ENDED_AT_ONCE = 8  # races, or games that are in none


def resign(game: Game, via_api: bool = False) -> None:
    """Ends the game, unless it has ended already. Its mode may refuse, as it may any move.
    Inside a transaction, a long game that is not cached is ended just after the commit."""
    try:
        _end(Game.objects.filter(pk=game.pk, status=Status.PLAYING), via_api)
    except DamagedGameError:
        end_damaged_game(game.pk)
    except states.NotCachedError:
        if not connection.in_atomic_block:
            raise
        transaction.on_commit(lambda: resign(game, via_api), robust=True)


def end_overdue(games: QuerySet[Game]) -> None:
    """Ends those of the games that are past their deadline. A request passes only its own."""
    _time_out(games.filter(deadline__isnull=False, deadline__lte=timezone.now()))


def end_timed_games() -> None:
    end_overdue(Game.objects.all())


def end_idle_games() -> None:
    since = timezone.now() - LONGEST_IDLE
    idle = Q(created_at__lte=since) & (Q(played_at=None) | Q(played_at__lte=since))
    _time_out(Game.objects.filter(idle, deadline=None))


def _time_out(games: QuerySet[Game]) -> None:
    overdue = games.filter(status=Status.PLAYING)
    together: dict[int, list[int]] = {}  # a race's games, or one game under its negated id
    long_games = []  # last and alone, since each may have to wait for the worker
    for game_id, race_id, seq in overdue.values_list("pk", "race", "seq"):
        if is_long(seq):
            long_games.append(game_id)
        else:
            together.setdefault(race_id or -game_id, []).append(game_id)
    for batch in in_batches(list(together.values()), _ENDED_AT_ONCE):
        _time_out_together(overdue, [game_id for ids in batch for game_id in ids])
    for alone in in_batches(long_games, most=1):
        _time_out_together(overdue, list(alone))


def _time_out_together(overdue: QuerySet[Game], ids: list[int]) -> None:
    """In one transaction, or one game at a time if some game makes that fail."""
    try:
        _end(overdue.filter(pk__in=ids).prefetch_related("race"))
    except DATABASE_AWAY:
        raise
    except TEMPORARY:
        return  # the worker could not replay a long log just now, so the next sweep tries again
    except Exception:
        for game_id in ids:
            if len(ids) > 1:
                _time_out_together(overdue, [game_id])
            else:
                with isolated(f"overdue game {game_id}"):
                    end_damaged_game(game_id)


def _end(games: QuerySet[Game], via_api: bool = False) -> None:
    try:
        _end_cached(games, via_api)
    except states.NotCachedError as error:
        if connection.in_atomic_block:
            raise
        states.load(error.game_ids)
        _end_cached(games, via_api)


def _end_cached(games: QuerySet[Game], via_api: bool) -> None:
    with ledger_for(games) as ledger:
        for game_id in ledger.games:
            ledger.end(game_id, via_api)


def _check_deadlines() -> datetime | None:
    """On one thread, because two sweeps at once would leave moves no gap in the write lock."""
    end_timed_games()
    responses: list[Any] = deadlines_checked.send(None)
    own = earliest(Game.objects.filter(status=Status.PLAYING), "deadline")
    return min(filter(None, [own, *(due_at for _, due_at in responses)]), default=None)


timekeeper = Chore("timekeeper", _check_deadlines)
