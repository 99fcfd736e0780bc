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
    """Where someone is waiting, stops waiting for those who have gone. Nothing wakes it, since the
    scheduler's poll is often enough."""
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
            with isolated(f"table {table.pk}"):
                _end_if_deserted(table, now)
    return None


def _end_if_deserted(table: SharedTable, now: datetime) -> None:
    seats, position = Seat.objects.filter(race=table.pk), table.position
    gone = set(_gone(seats, now).values_list("game", flat=True))
    can_move = {game for seat, game in enumerate(table.game_ids) if position.can_move(seat)}
    people = seats.filter(level="", game__status=Status.PLAYING)
    if gone >= can_move:
        call_time(Game.objects.filter(race=table.pk))
    elif not people.exclude(game__in=gone).exists():  # so the bots can hurry to the end
        call_time(Game.objects.filter(pk__in=gone))


def _gone(seats: QuerySet[Seat], now: datetime) -> QuerySet[Seat]:
    """People with no socket and no move for a while. A program may never open a socket."""
    since = now - LONGEST_ABSENCE
    playing = seats.filter(level="", game__status=Status.PLAYING, game__clock_at__lte=since)
    return playing.exclude(connected_until__gt=since)
