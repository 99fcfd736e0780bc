"""Who is looking at a race that has not begun. A quick match starts no clock until all are."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Player
from games.models import Race
from games.services.races import presence
from games.services.races.seats import locked


def arrive(race: Race, player: Player, notice: timedelta = timedelta()) -> None:
    """The player is there. If they were the last, the race starts when its countdown has run out,
    and no sooner than `notice` from now."""
    if not _is_gathering(race):
        return
    seat = race.seats.filter(player=player).first()
    if seat is None or not seat.is_absent:
        return
    with locked(race) as room:
        if not _is_gathering(room):
            return
        room.seats.filter(player=player).update(is_away=False)
        if seat.has_left:  # back without a socket, so this lapses unless one opens
            presence.set_connected([seat], True)
        if room.starts_at and room.call_off_at and not room.seats.filter(is_away=True).exists():
            room.starts_at = room.due_at = max(room.starts_at, timezone.now() + notice)
            room.call_off_at = None


def look_away(race: Race, player: Player) -> None:
    """The player's page is hidden, or closed."""
    seat = race.seats.filter(player=player, is_away=False)
    if _is_gathering(race) and seat.exists():
        with locked(race) as room:
            if _is_gathering(room):
                seat.update(is_away=True)


def _is_gathering(race: Race) -> bool:
    return timezone.now() < race.call_off_at if race.call_off_at else race.starts_at is None
