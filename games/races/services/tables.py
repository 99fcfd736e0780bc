"""Ends shared tables. A move that decides one is the ledger's (games/play/services/tables.py)."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.common.background import server_was_behind
from games.common.batches import in_batches
from games.common.errors import isolated
from games.engine import Status
from games.models import Game, Seat, SharedTable
from games.play.queries.logs import packed_logs_of
from games.play.services.ledger import call_time
from games.races.rules.tracks import Progress

LONGEST_ABSENCE = timedelta(minutes=1)


def keep_records(games: Sequence[Game]) -> None:
    """Copies ended games to their seats, since the others' result and replay depend on them."""
    logs = packed_logs_of(games)
    for game in games:
        result = Progress(game.ms, game.status, game.home, game.down, game.score)
        Seat.objects.filter(game=game).update(log=logs[game.pk], result=result)


def end_deserted_tables() -> datetime | None:
    """Ends a table where someone is waiting, and only those who have gone could still move.
    Nothing wakes it, since the scheduler's poll is often enough."""
    if server_was_behind(LONGEST_ABSENCE.total_seconds()):  # as after a restart: they may be back
        return None
    now = timezone.now()
    seats = Seat.objects.filter(race=OuterRef("race"))
    tables = SharedTable.objects.filter(
        Exists(seats.filter(connected_until__gt=now)),
        Exists(_gone(seats, now)),
        race__due_at__isnull=False,
    )
    for batch in in_batches(list(tables)):
        for table in batch:
            gone = set(
                _gone(Seat.objects.filter(race=table.pk), now).values_list("game", flat=True)
            )
            position = table.position
            if gone >= {
                game for seat, game in enumerate(table.game_ids) if position.can_move(seat)
            }:
                with isolated(f"table {table.pk}"):
                    call_time(Game.objects.filter(race=table.pk))
    return None


def _gone(seats: QuerySet[Seat], now: datetime) -> QuerySet[Seat]:
    """People with no socket and no move for a while. A program may never open a socket."""
    since = now - LONGEST_ABSENCE
    playing = seats.filter(level="", game__status=Status.PLAYING, game__clock_at__lte=since)
    return playing.exclude(connected_until__gt=since)
