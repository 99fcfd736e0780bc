"""Private rooms: who is in one, what its host may do, and the rematch."""

import contextlib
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
    TooManyError,
    UnavailableError,
    first_or_404,
    isolated,
)
from games.common.rates import Rate
from games.common.solver_pool import searches
from games.engine import MalformedError, Rules
from games.models import Race, Seat
from games.models.race import FEWEST_PLAYERS, Phase
from games.play.services.endings import resign
from games.races.reasons import RaceReason
from games.races.services.clock import begin_countdown, call_off, deals_for, decks_needed, new_race
from games.races.services.presence import arrive
from games.races.services.seats import (
    announce,
    existing_race,
    free_nickname,
    locked,
    seat_of,
    take_seat,
)
from games.social.queries import is_blocked

HOST_ABSENCE = timedelta(seconds=30)
LONGEST_IDLE = timedelta(hours=1)
_BETWEEN_CLEAN_UPS = timedelta(seconds=5)

_reactions = Rate("reactions", 5, seconds=10, refusal=RaceReason.MANY_REACTIONS)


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
    take_seat(race, host, nickname, is_host=True)
    return race


def join(race: Race, player: Player, nickname: str = "") -> None:
    """Joining again changes nothing, except that a guest in the lobby may change their name."""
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
            take_seat(room, player, nickname)
        elif nickname and player.is_guest and room.phase is Phase.WAITING:
            seat.nickname = free_nickname(room, player, nickname)
            seat.save(update_fields=["nickname"])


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


def remove(race: Race, host: Player, seat_id: int) -> None:
    with locked(race) as room:
        _require_host(room, host)
        seat = first_or_404(room.seats.filter(pk=seat_id, is_host=False), RaceReason.NO_SUCH_SEAT)
        room.removed.append(seat.player_id)
        seat.delete()


def set_options(
    race: Race, host: Player, rules: Rules, seconds: int, format: str, open_tables: bool
) -> None:
    with locked(race) as room:
        _require_host(room, host)
        room.rules, room.seconds = rules, seconds
        room.format, room.open_tables = format, open_tables
        if room.seats.count() > room.most_players:
            raise ForbiddenError(RaceReason.TOO_MANY_FOR_A_TABLE, most=room.most_players)


def start(race: Race, host: Player) -> None:
    """Starting again changes nothing."""
    if _has_started(race, host):
        return
    _require_ready(race, host)  # first, so that a refusal spends no deal
    searches.spend(host.pk)
    deals = deals_for(race)
    with locked(race) as room:
        if _has_started(room, host):
            return
        _require_ready(room, host)
        if room.rules != race.rules or len(deals) != decks_needed(room):
            raise ForbiddenError(RaceReason.OPTIONS_CHANGED)
        begin_countdown(room, *deals)


def rematch(race: Race, player: Player) -> Race:
    """All who ask meet in one new room, which starts by itself when the last of them arrives."""
    with locked(race) as old:
        seat = seat_of(old, player)
        if old.phase is not Phase.FINISHED:
            raise ForbiddenError(RaceReason.RACE_NOT_OVER)
        if old.rematch is None:
            old.rematch = open_room(
                player,
                old.rules,
                old.seconds,
                seat.nickname,
                format=old.format,
                open_tables=old.open_tables,
            )
        room = old.rematch
    try:
        join(room, player, seat.nickname)
    except MalformedError:  # someone who came back sooner has that name
        join(room, player)
    arrive(room, player)
    start_if_all_are_back(room, player)
    return room


def start_if_all_are_back(race: Race, player: Player) -> None:
    """Starts a rematch, if `player` was the last that it waited for."""
    if not _all_are_back(race, player):
        return
    with contextlib.suppress(UnavailableError, TooManyError):  # then the host can start it
        searches.spend(player.pk)
        deals = deals_for(race)
        with locked(race) as room:
            # Someone may have left while the deal was being found.
            deals_fit = room.rules == race.rules and len(deals) == decks_needed(room)
            if _all_are_back(room, player) and deals_fit:
                begin_countdown(room, *deals)


def react(race: Race, player: Player, reaction: str) -> None:
    seat = seat_of(race, player)
    _reactions.spend(player.pk)
    Seat.objects.filter(pk=seat.pk).update(reaction=reaction, reacted_at=timezone.now())
    announce(race)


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
    """Makes the earliest connected player the host, or else the earliest player."""
    seats = room.seats.order_by("pk")
    host = seats.filter(connected_until__gt=timezone.now()).first() or seats.first()
    if host:
        seats.update(is_host=Q(pk=host.pk))


def _has_started(race: Race, host: Player) -> bool:
    return race.phase in (Phase.COUNTDOWN, Phase.RUNNING) and seat_of(race, host).is_host


def _all_are_back(room: Race, player: Player) -> bool:
    old = Race.objects.filter(rematch=room).first() if room.phase is Phase.WAITING else None
    if old is None:
        return False
    seats = list(room.seats.all())
    expected = {player.pk, *old.seats.exclude(player=None).values_list("player", flat=True)}
    return (
        len(seats) >= FEWEST_PLAYERS
        and expected <= {seat.player_id for seat in seats}
        and not any(seat.is_absent for seat in seats)
    )


def require_lobby(race: Race) -> None:
    if race.phase is Phase.FINISHED:
        raise RoomEndedError(RaceReason.RACE_ENDED)
    if race.phase is not Phase.WAITING:
        raise RoomStartedError(RaceReason.RACE_STARTED)


def _require_host(race: Race, player: Player) -> None:
    if not seat_of(race, player).is_host:
        raise ForbiddenError(RaceReason.HOST_ONLY)
    require_lobby(race)


def _require_ready(race: Race, host: Player) -> None:
    _require_host(race, host)
    if race.seats.count() < FEWEST_PLAYERS:
        raise ForbiddenError(RaceReason.TOO_FEW_PLAYERS)
    if Race.objects.filter(rematch=race).exists():
        for seat in race.seats.exclude(player=host):
            if seat.has_left:
                raise ForbiddenError(RaceReason.RIVAL_LEFT, name=seat.public_name)
