"""Deletes abandoned guests and expired sessions."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from games.models import Game, Seat

UNPLAYED_GUEST_LIFE = timedelta(days=30)
_BATCH_SIZE = 50  # in one transaction, so that moves never wait long


def clear_idle_guests() -> None:
    """Deletes a guest after a month if they never moved, else once their cookie has expired."""
    now = timezone.now()
    theirs = Game.objects.filter(player=OuterRef("pk"))
    kept_since = now - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    worth_keeping = Q(created_at__gt=now - UNPLAYED_GUEST_LIFE) | Q(
        moves__gt=0, played_at__gt=kept_since
    )
    still_visits = Q(last_login__gt=kept_since) & Exists(theirs.filter(moves__gt=0))
    racing = Seat.objects.filter(player=OuterRef("pk"), race__finished_at=None)
    idle = Player.objects.filter(
        ~Exists(theirs.filter(worth_keeping)),
        ~Exists(racing),
        ~still_visits,
        is_guest=True,
        date_joined__lte=now - UNPLAYED_GUEST_LIFE,
    )
    _delete_in_batches(idle)
    _delete_in_batches(Session.objects.filter(expire_date__lt=now))


def _delete_in_batches(stale: QuerySet[Any]) -> None:
    keys = list(stale.values_list("pk", flat=True))
    for start in range(0, len(keys), _BATCH_SIZE):
        stale.filter(pk__in=keys[start : start + _BATCH_SIZE]).delete()
