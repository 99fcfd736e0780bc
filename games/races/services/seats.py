"""What every change to a room shares: its lock, its seats, and telling those who watch."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone, translation

from accounts.models import Player
from accounts.services import lock_player
from games.common import broadcast, wording
from games.common.errors import ForbiddenError, first_or_404
from games.common.wording import guest_name
from games.engine import MalformedError
from games.models import Race, Seat
from games.models.race import MOST_PLAYERS
from games.races.queries.history import races_with
from games.races.reasons import RaceReason


@contextmanager
def locked(race: Race) -> Iterator[Race]:
    """Reads the race under its row lock. Afterwards it is saved, or deleted if it is empty."""
    with transaction.atomic():
        row = Race.objects.select_for_update(no_key=True).filter(pk=race.pk)
        room = first_or_404(row, RaceReason.NO_SUCH_ROOM)
        yield room
        announce(room)
        if room.seats.exists():
            room.active_at = timezone.now()
            room.save()
        else:
            announce_rematch(room)
            room.delete()


def existing_race(host: Player, matching: Q) -> Race | None:
    """Finds the race that a double click's first request created. It locks the host, so call it
    in the transaction that would create another."""
    lock_player(host)
    return Race.objects.filter(matching, seats__player=host, seats__is_host=True).last()


def seat_of(race: Race, player: Player) -> Seat:
    seat = race.seats.filter(player=player, track__isnull=True).first()
    if seat is None:
        raise ForbiddenError(RaceReason.NOT_IN_RACE)
    return seat


def take_seat(race: Race, player: Player, nickname: str = "", **fields: object) -> Seat:
    nickname = free_nickname(race, player, nickname) if player.is_guest else ""
    return Seat.objects.create(race=race, player=player, nickname=nickname, **fields)


def free_nickname(race: Race, guest: Player, wanted: str) -> str:
    name = wording.nickname(wanted)
    others = race.seats.exclude(player=guest).select_related("player")
    with translation.override(None):  # the names as they are stored
        taken = [seat.name for seat in others]
    if name and wording.is_taken(name, taken):
        raise MalformedError(RaceReason.NICKNAME_TAKEN, name=name)
    defaults = map(guest_name, range(1, MOST_PLAYERS + 1))
    return name or next(each for each in defaults if not wording.is_taken(each, taken))


def move_seats(seats: QuerySet[Seat], account: Player) -> None:
    """Gives a guest's seats to an account, except in races where it has one already."""
    seats.exclude(race__in=races_with(account), track__isnull=True).update(player=account)


def race_topic(race_id: int) -> str:
    return f"race:{race_id}"


def table_topic(race_id: int) -> str:
    """Every move at a shared table. Its race's topic has only those that end a game."""
    return f"table:{race_id}"


def progress_topic(race_id: int) -> str:
    """The moves at a shared table that send a card home."""
    return f"progress:{race_id}"


def announce(race: Race) -> None:
    broadcast.publish_on_commit(race_topic(race.pk))


def announce_rematch(race: Race) -> None:
    """If this race is a rematch, notifies the earlier race, whose page shows its state."""
    for earlier in Race.objects.filter(rematch=race):
        announce(earlier)
