"""Who is connected to a race, and who is looking at one that has not begun.

A quick match's countdown is held until both players are there, or it is called off (clock.py).
"""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.common import broadcast
from games.models import Race, Seat
from games.races.services.seats import announce, locked, race_topic

LEASE = timedelta(seconds=45)


def set_connected(seats: Collection[Seat], connected: bool) -> None:
    """It is a lease, so the players of a process that dies expire by themselves."""
    until = timezone.now() + (LEASE if connected else timedelta())
    Seat.objects.filter(pk__in=[seat.pk for seat in seats]).update(connected_until=until)
    for race_id in {seat.race_id for seat in seats}:
        broadcast.publish(race_topic(race_id))


def arrive(race: Race, player: Player, delay: timedelta = timedelta()) -> None:
    """Marks the player as present. If they are the last, the race starts when its countdown ends,
    but no sooner than `delay` from now."""
    if not _awaits_players(race):
        return
    seat = race.seats.filter(player=player).first()
    if seat is None or not seat.is_absent:
        return
    with transaction.atomic():
        room = Race.objects.select_for_update(no_key=True).filter(pk=race.pk).first()
        if room is None or not _awaits_players(room):
            return
        seat.is_away = False
        Seat.objects.filter(pk=seat.pk).update(is_away=False)
        if seat.has_left:  # back without a socket, so this lapses unless one opens
            set_connected([seat], True)
        room.active_at = timezone.now()
        is_last = not room.seats.filter(is_away=True).exists()
        if room.starts_at and room.call_off_at and is_last:
            room.starts_at = room.due_at = max(room.starts_at, room.active_at + delay)
            room.call_off_at = None
        room.save(update_fields=["active_at", "starts_at", "due_at", "call_off_at"])
        announce(room)


def look_away(race: Race, player: Player) -> None:
    """The player's page is hidden, or closed."""
    seat = race.seats.filter(player=player, is_away=False)
    if _awaits_players(race) and seat.exists():
        with locked(race) as room:
            if _awaits_players(room):
                seat.update(is_away=True)


def _awaits_players(race: Race) -> bool:
    return timezone.now() < race.call_off_at if race.call_off_at else race.starts_at is None
