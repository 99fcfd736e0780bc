"""Voids or restores a race, with all its games. Ratings leave void races out of their sums."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player
from games.common.errors import ForbiddenError
from games.models import Game, Race
from games.races.reasons import RaceReason
from games.rankings.services.voiding import set_one_voided


@transaction.atomic
def set_race_voided(race: Race, operator: Player, reason: str, *, voided: bool) -> None:
    for game in mark_voided(race, voided):
        set_one_voided(game, operator, reason, voided)


def mark_voided(race: Race, voided: bool) -> QuerySet[Game]:
    """Returns the race's games, for the caller to void or restore in the same transaction."""
    dealt, games = Race.objects.filter(pk=race.pk, is_dealt=True), Game.objects.filter(race=race)
    if not dealt.exists():
        raise ForbiddenError(RaceReason.RACE_NOT_STARTED, code=race.code)
    _lock_together([dealt, *(games.filter(pk=pk) for pk in games.values_list("pk", flat=True))])
    dealt.update(voided=voided)
    return games.order_by("player")


def _lock_together(rows: list[QuerySet[Any]]) -> None:
    """Never waits for one row while it holds another, so it cannot deadlock with a move. No fixed
    order would do: a race's end locks its last game, then the race, and then the other games."""
    busy = rows
    while busy:
        with transaction.atomic():
            list(busy[0].select_for_update(no_key=True))
            busy = [
                row
                for row in rows
                if not row.select_for_update(no_key=True, skip_locked=True) and row.exists()
            ]
            transaction.set_rollback(bool(busy))  # which gives up the locks
