"""Who is looking at a race that has not begun. A quick match starts no clock until all are."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.models import Race, Seat
from games.races.services import presence
from games.races.services.results import announce
from games.races.services.seats import locked


def arrive(race: Race, player: Player, notice: timedelta = timedelta()) -> None:
    """The player is there. If they were the last, the race starts when its countdown has run out,
    and no sooner than `notice` from now."""
    if not _is_gathering(race):
        return
    seat = race.seats.filter(player=player).first()
    if seat is None or not seat.is_absent:
        return
    with transaction.atomic():
        room = Race.objects.select_for_update(no_key=True).filter(pk=race.pk).first()
        if room is None or not _is_gathering(room):
            return
        seat.is_away = False
        Seat.objects.filter(pk=seat.pk).update(is_away=False)
        if seat.has_left:  # back without a socket, so this lapses unless one opens
            presence.set_connected([seat], True)
        room.active_at = timezone.now()
        is_last = not room.seats.filter(is_away=True).exists()
        if room.starts_at and room.call_off_at and is_last:
            room.starts_at = room.due_at = max(room.starts_at, room.active_at + notice)
            room.call_off_at = None
        room.save(update_fields=["active_at", "starts_at", "due_at", "call_off_at"])
        announce(room)


def look_away(race: Race, player: Player) -> None:
    """The player's page is hidden, or closed."""
    seat = race.seats.filter(player=player, is_away=False)
    if _is_gathering(race) and seat.exists():
        with locked(race) as room:
            if _is_gathering(room):
                seat.update(is_away=True)


def _is_gathering(race: Race) -> bool:
    return timezone.now() < race.call_off_at if race.call_off_at else race.starts_at is None
