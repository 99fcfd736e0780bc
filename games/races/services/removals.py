"""The host removes a player from a room, and may let them back in."""

from typing import NamedTuple

from accounts.models import Player
from games.common.errors import NotFoundError, first_or_404
from games.models import Race, Seat
from games.races.reasons import RaceReason
from games.races.services.rooms import require_host
from games.races.services.seats import locked

MOST_LISTED = 20  # of the latest removals, which are those that can be undone


class Removed(NamedTuple):
    """An entry of `Race.removed_seats`. An account's name is not kept, as it may be deleted."""

    seat: int
    player: int
    nickname: str


def remove(race: Race, host: Player, seat_id: int) -> None:
    with locked(race) as room:
        require_host(room, host)
        seat = first_or_404(room.seats.filter(pk=seat_id, is_host=False), RaceReason.NO_SUCH_SEAT)
        if seat.player_id and not seat.level:
            room.removed.append(seat.player_id)
            entry = Removed(seat.pk, seat.player_id, seat.nickname)
            room.removed_seats = [*room.removed_seats, entry][-MOST_LISTED:]
        seat.delete()


def removed_seats(race: Race, host: Player) -> list[Seat]:
    """The seats as they were, unsaved, of those players who still exist."""
    require_host(race, host)
    entries = [Removed(*entry) for entry in race.removed_seats]
    players = Player.objects.in_bulk([entry.player for entry in entries])
    return [
        Seat(pk=seat, player=players[player], nickname=nickname)
        for seat, player, nickname in entries
        if player in players
    ]


def readmit(race: Race, host: Player, seat_id: int) -> Race:
    """The player may join again. They are not seated, since they may have gone."""
    with locked(race) as room:
        require_host(room, host)
        entries = [Removed(*entry) for entry in room.removed_seats]
        found = next((entry for entry in entries if entry.seat == seat_id), None)
        if found is None:
            raise NotFoundError(RaceReason.NOT_REMOVED)
        room.removed = [player for player in room.removed if player != found.player]
        room.removed_seats = [entry for entry in entries if entry != found]
    return room
