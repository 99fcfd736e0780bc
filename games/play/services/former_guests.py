"""Follows a guest from one id to the next, so that their offline games reach them and nobody else.

A guest's row is deleted when they log in to an account, and when they are cleared for not playing,
which offline games do not prevent."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase

from accounts.models import Player
from games.models import FormerGuest

MOST_FORMER_GUESTS = 100  # for each player, who may leave one behind at every login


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
