"""Limits new guests, and maps a deleted guest's id to the player that they are now.

A guest's row is deleted when they log in to an account, or have been idle for long, as one who
plays only offline seems to be. Their offline games must still reach them, and nobody else.
"""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase

from accounts.models import Player
from games.common.rates import Rate
from games.models import FormerGuest
from games.play.reasons import GameReason

MOST_FORMER_GUESTS = 100  # for each player, who may leave one behind at every login

new_guests = Rate("guests", 600, 3600, GameReason.MANY_GUESTS)  # by address: fits an office


def remember_guest(guest_id: int, successor: Player) -> None:
    FormerGuest.objects.filter(player=guest_id).update(player=successor)
    FormerGuest.objects.get_or_create(guest_id=guest_id, defaults={"player": successor})
    oldest = successor.former_guests.order_by("-pk")[MOST_FORMER_GUESTS:]
    FormerGuest.objects.filter(pk__in=oldest).delete()


def former_guests_of(player: Player) -> list[int]:
    return list(player.former_guests.values_list("guest_id", flat=True))


def cleared_guest_in(session: SessionBase) -> int | None:
    """The id of the deleted player whom this session still names, if any."""
    named = session.get(SESSION_KEY)
    return int(named) if named and not Player.objects.filter(pk=named).exists() else None
