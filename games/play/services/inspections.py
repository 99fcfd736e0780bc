"""The queue of ended games to check for cheating, and the chore that works through it.

An `Inspection` row is in the queue while it has a `due_at`, and is leased to one process at a time.
A mode queues its games in `on_end`, and checks them in `inspect`, which yields unsaved flags. Only
an operator decides.
"""

import logging
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.common.background import Chore, earliest, server_is_busy
from games.common.errors import DamagedGameError
from games.common.formats import clock
from games.common.leases import claim
from games.common.solver_pool import is_outage
from games.models import Flag, Game, Inspection
from games.models.moderation import Clue

logger = logging.getLogger(__name__)

MOST_CLUES = 50
MOST_WAITING = 10_000  # past it, the oldest go unchecked
_LEASE = timedelta(minutes=2)
_GIVEN_UP_AFTER = timedelta(days=7)  # if it still fails


def queue(games: Iterable[Game]) -> None:
    """In the transaction that ends them."""
    Inspection.objects.bulk_create(Inspection(game=game) for game in games)
    inspector.wake_on_commit()


def result_text(game: Game) -> str:
    return f"{game.status} after {game.moves} moves and {clock(game.ms)}"


def new_flag(game: Game, cause: Flag.Cause, note: str, clues: list[Clue]) -> Flag:
    return Flag(game=game, cause=cause, note=note, evidence=clues[:MOST_CLUES])


def work_through_queue() -> datetime | None:
    waiting = _waiting().order_by("-due_at").values_list("due_at", flat=True)
    for too_old in waiting[MOST_WAITING : MOST_WAITING + 1]:
        _waiting().filter(due_at__lte=too_old).update(due_at=None)
    oldest_first = _waiting().order_by("due_at", "pk").select_related("game__player")
    while not server_is_busy() and (inspection := claim(oldest_first, _LEASE)):
        try:
            _finish(inspection, list(inspection.game.mode.inspect(inspection)))
        except DamagedGameError:
            _finish(inspection, [])
        except Exception as error:
            if is_outage(error):  # it comes up again when its lease ends
                break
            logger.exception("The inspection of game %s failed", inspection.game.public_id)
            _retry_later(inspection)
    return earliest(Inspection.objects.all())


inspector = Chore("inspector", work_through_queue, pause=2)


def _waiting() -> QuerySet[Inspection]:
    return Inspection.objects.filter(due_at__isnull=False)


def _retry_later(inspection: Inspection) -> None:
    """Waits for as long as the game has been over, which doubles the wait each time. The table
    counts no tries, so the game's age decides when to give up."""
    now = timezone.now()
    age = now - (inspection.game.ended_at or inspection.game.created_at)
    due_at = now + max(age, _LEASE) if age < _GIVEN_UP_AFTER else None
    _waiting().filter(pk=inspection.pk).update(due_at=due_at)


@transaction.atomic
def _finish(inspection: Inspection, flags: list[Flag]) -> None:
    """Takes it off the queue and saves its flags. A game gets one flag for each cause at most."""
    if not _waiting().filter(pk=inspection.pk).update(due_at=None):
        return  # its game has been deleted, or another process has done it
    for flag in flags:
        alike = Flag.objects.filter(cause=flag.cause)
        if flag.game.voided or alike.filter(game=flag.game).exists():
            continue
        if flag.cause in (Flag.Cause.COACHED, Flag.Cause.FED):
            _save_for_series(flag, alike.filter(game__player=flag.game.player_id))
        else:
            flag.save()


def _save_for_series(flag: Flag, earlier: QuerySet[Flag]) -> None:
    """A flag on a series of games replaces the player's open one, unless it names a game that an
    operator has already judged."""
    judged = {clue.game for closed in earlier.filter(is_open=False) for clue in closed.clues}
    if judged.isdisjoint(clue.game for clue in flag.clues):
        earlier.filter(is_open=True).delete()
        flag.save()
