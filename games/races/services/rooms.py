"""Private rooms: who is in one, who hosts it, and its options."""

import itertools
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import Player
from games.common.background import earliest
from games.common.batches import in_batches
from games.common.errors import (
    ForbiddenError,
    ServiceError,
    isolated,
)
from games.engine import MalformedError, Rules
from games.models import Race, Seat
from games.models.race import Phase
from games.play.services.endings import resign
from games.races.reasons import RaceReason
from games.races.services import series
from games.races.services.bot_seats import bot_of_level, seat_bot
from games.races.services.clock import call_off, new_race
from games.races.services.seats import (
    existing_race,
    free_nickname,
    locked,
    seat_of,
    take_seat,
)
from games.social.queries import is_blocked
from games.solver.verdicts import Difficulty

HOST_ABSENCE = timedelta(seconds=30)
LONGEST_IDLE = timedelta(hours=1)
_BETWEEN_CLEAN_UPS = timedelta(seconds=5)


class RoomFullError(ServiceError):
    status, code = 403, "room_full"


class RoomStartedError(ServiceError):
    status, code = 403, "room_started"


class RoomEndedError(ServiceError):
    status, code = 403, "room_ended"


@transaction.atomic
def open_room(
    host: Player, rules: Rules, seconds: int, nickname: str = "", reuse: bool = False, **style: Any
) -> Race:
    """With `reuse`, returns a matching room that the host is alone in, as after a double click."""
    if reuse:
        room = existing_race(host, Q(starts_at=None, rematch_of=None, seconds=seconds, **style))
        if room and room.rules == rules and room.seats.count() == 1 and not room.removed:
            return room
    race = new_race(rules, seconds=seconds, **style)
    check_rules(race)
    take_seat(race, host, nickname, is_host=True)
    return race


def join(race: Race, player: Player, nickname: str = "", auto_start: bool = True) -> None:
    """Joining again changes nothing, except that a guest in the lobby may change their name.
    Without `auto_start`, a rematch that this player hosts waits for them to start it."""
    with locked(race) as room:
        seat = room.seats.filter(player=player).first()
        if seat is None:
            require_lobby(room)
            if player.pk in room.removed:
                raise ForbiddenError(RaceReason.REMOVED)
            hosts = room.seats.filter(is_host=True).values_list("player", flat=True)
            if is_blocked(player.pk, by=hosts.first()):
                raise ForbiddenError(RaceReason.NOT_WELCOME)
            if room.seats.count() >= room.most_players:
                raise RoomFullError(RaceReason.ROOM_FULL, most=room.most_players)
            seat = take_seat(room, player, nickname)
            _return_to_old_host(room, seat)
            series.recount(room)
        elif nickname and player.is_guest and room.phase is Phase.WAITING:
            seat.nickname = free_nickname(room, player, nickname)
            seat.save(update_fields=["nickname"])
        if seat.is_host and not auto_start:
            room.auto_start = False


def add_bot(race: Race, host: Player, level: Difficulty) -> None:
    bot = bot_of_level(level)
    with locked(race) as room:
        require_host(room, host)
        if room.seats.count() >= room.most_players:
            raise RoomFullError(RaceReason.NO_SEAT_FOR_A_BOT, most=room.most_players)
        seat_bot(room, bot, level)
        series.recount(room)


def leave(race: Race, player: Player, via_api: bool = False) -> None:
    """Leaving a race that is held calls it off. Once one has started, leaving is resigning."""
    with locked(race) as room:
        seat = seat_of(room, player)
        if room.phase is Phase.WAITING:
            seat.delete()
            if seat.is_host:
                _choose_host(room)
        elif room.call_off_at and not room.via_api:
            call_off(room)
        elif room.phase is Phase.COUNTDOWN:
            raise RoomStartedError(RaceReason.RACE_STARTING)
    if seat.game:
        resign(seat.game, via_api)


def set_options(race: Race, host: Player, rules: Rules, seconds: int, **style: Any) -> None:
    """`style` has the other fields of the race that are to change."""
    with locked(race) as room:
        require_host(room, host)
        room.rules, room.seconds = rules, seconds
        for name, value in style.items():
            setattr(room, name, value)
        room.auto_start &= room.first_game_id is not None  # a first game has nobody to wait for
        check_rules(room)
        if room.seats.count() > room.most_players:
            raise ForbiddenError(RaceReason.TOO_MANY_FOR_A_TABLE, most=room.most_players)
        series.recount(room)


def check_rules(room: Race) -> None:
    if room.is_shared and room.rules != Rules(room.draw, version=room.rules_version):
        raise MalformedError(RaceReason.TABLE_RULES)


def leave_all_lobbies(player: Player) -> None:
    for race in Race.objects.filter(seats__player=player, starts_at=None):
        leave(race, player)


def clean_up_lobbies() -> datetime | None:
    """Replaces hosts who have gone, and deletes rooms that everyone has left. Nothing wakes it,
    since the scheduler's poll finds a new room before its host can have been away for long."""
    now, lobbies = timezone.now(), Race.objects.filter(starts_at=None)
    if earliest(lobbies, "active_at") is None:
        return None
    seats = Seat.objects.filter(race=OuterRef("pk"))
    hostless = lobbies.filter(
        Exists(seats.filter(is_host=True, connected_until__lte=now - HOST_ABSENCE)),
        Exists(seats.filter(connected_until__gt=now)),
    )
    for race in itertools.chain.from_iterable(in_batches(list(hostless))):
        with isolated(f"room {race.pk}"), locked(race) as room:
            _choose_host(room)
    idle = lobbies.filter(active_at__lte=now - LONGEST_IDLE)
    deserted = idle.exclude(seats__connected_until__gt=now - LONGEST_IDLE)
    for race in itertools.chain.from_iterable(in_batches(list(deserted))):
        with isolated(f"room {race.pk}"), locked(race) as room:
            if room.phase is Phase.WAITING:
                room.seats.all().delete()
    return timezone.now() + _BETWEEN_CLEAN_UPS


def _choose_host(room: Race) -> None:
    """Makes the earliest connected person the host, or else the earliest person. Bots alone do
    not keep a room open."""
    seats = room.seats.filter(level="").order_by("pk")
    host = seats.filter(connected_until__gt=timezone.now()).first() or seats.first()
    if host:
        seats.update(is_host=Q(pk=host.pk))
    else:
        room.seats.all().delete()


def _return_to_old_host(room: Race, seat: Seat) -> None:
    """Whoever asked for a rematch first hosts it only until the room's own host is back."""
    old_hosts = Seat.objects.filter(race__rematch=room, is_host=True)
    if room.first_game_id and old_hosts.filter(player=seat.player_id).exists():
        room.seats.update(is_host=Q(pk=seat.pk))
        seat.is_host = True


def require_lobby(race: Race) -> None:
    if race.phase is Phase.FINISHED:
        raise RoomEndedError(RaceReason.RACE_ENDED)
    if race.phase is not Phase.WAITING:
        raise RoomStartedError(RaceReason.RACE_STARTED)


def require_host(race: Race, player: Player) -> None:
    if not seat_of(race, player).is_host:
        raise ForbiddenError(RaceReason.HOST_ONLY)
    require_lobby(race)
