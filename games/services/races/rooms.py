"""Private rooms: who is in one, what its host may do, and the rematch."""

import contextlib
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import Player
from games.compat import via_api_was
from games.engine import MalformedError, Rules
from games.errors import (
    ForbiddenError,
    NotFoundError,
    RoomEndedError,
    RoomFullError,
    RoomStartedError,
    UnavailableError,
)
from games.models import Race, Seat
from games.models.race import FEWEST_PLAYERS, MOST_PLAYERS, Phase
from games.rates import Rate
from games.reasons import Reason
from games.selectors.races import NO_SUCH_ROOM
from games.services.play import resign
from games.services.races.clock import begin_countdown, new_race, race_deal
from games.services.races.results import announce
from games.services.solver import searches

HOST_ABSENCE = timedelta(seconds=30)
LONGEST_IDLE = timedelta(hours=1)
_LONGEST_NICKNAME = 20

_reactions = Rate("reactions", 5, seconds=10, refusal=Reason.MANY_REACTIONS)


@transaction.atomic
def open_room(host: Player, rules: Rules, seconds: int, nickname: str = "") -> Race:
    race = new_race(rules, seconds=seconds)
    take_seat(race, host, nickname, is_host=True)
    return race


def join(race: Race, player: Player, nickname: str = "") -> None:
    """Joining again changes nothing, except that a guest in the lobby may change their name."""
    with _locked(race) as room:
        seat = room.seats.filter(player=player).first()
        if seat is None:
            _require_lobby(room)
            if player.pk in room.removed:
                raise ForbiddenError(Reason.REMOVED)
            if room.seats.count() >= MOST_PLAYERS:
                raise RoomFullError(Reason.ROOM_FULL, most=MOST_PLAYERS)
            take_seat(room, player, nickname)
        elif nickname and player.is_guest and room.phase is Phase.WAITING:
            seat.nickname = _free_nickname(room, player, nickname)
            seat.save(update_fields=["nickname"])


@via_api_was("by_program")
def leave(race: Race, player: Player, via_api: bool = False) -> None:
    """Once a race has started, leaving is resigning: the result stands."""
    with _locked(race) as room:
        seat = seat_of(room, player)
        if room.phase is Phase.WAITING:
            _vacate(room, seat)
        if room.phase is Phase.COUNTDOWN:
            raise RoomStartedError(Reason.RACE_STARTING)
    if seat.game:
        resign(seat.game, via_api)


def remove(race: Race, host: Player, seat_id: int) -> None:
    with _locked(race) as room:
        _require_host(room, host)
        seat = room.seats.filter(pk=seat_id, is_host=False).first()
        if seat is None:
            raise NotFoundError(Reason.NO_SUCH_SEAT)
        room.removed.append(seat.player_id)
        seat.delete()


def set_options(race: Race, host: Player, rules: Rules, seconds: int) -> None:
    with _locked(race) as room:
        _require_host(room, host)
        room.rules, room.seconds = rules, seconds


def start(race: Race, host: Player) -> None:
    _require_ready(race, host)  # first, so that a refusal spends no deal
    searches.spend(host.pk)
    deal = race_deal(race.rules)
    with _locked(race) as room:
        _require_ready(room, host)
        if room.rules != race.rules:
            raise ForbiddenError(Reason.OPTIONS_CHANGED)
        begin_countdown(room, deal)


def rematch(race: Race, player: Player) -> Race:
    """All who ask meet in one new room, which starts by itself when the last of them arrives."""
    with _locked(race) as old:
        seat = seat_of(old, player)
        if old.phase is not Phase.FINISHED:
            raise ForbiddenError(Reason.RACE_NOT_OVER)
        if old.rematch is None:
            old.rematch = open_room(player, old.rules, old.seconds, seat.nickname)
        room = old.rematch
    try:
        join(room, player, seat.nickname)
    except MalformedError:  # someone who came back sooner has that name
        join(room, player)
    missing = old.seats.exclude(player=None).exclude(player__seats__race=room)
    if (
        room.phase is Phase.WAITING
        and not missing.exists()
        and room.seats.count() >= FEWEST_PLAYERS
    ):
        with contextlib.suppress(UnavailableError):  # no deal just now: the host can start it
            deal = race_deal(room.rules)
            with _locked(room) as locked:
                if locked.phase is Phase.WAITING and locked.rules == room.rules:
                    begin_countdown(locked, deal)
    return room


def react(race: Race, player: Player, reaction: str) -> None:
    seat = seat_of(race, player)
    _reactions.spend(player.pk)
    Seat.objects.filter(pk=seat.pk).update(reaction=reaction, reacted_at=timezone.now())
    announce(race)


def leave_all_lobbies(player: Player) -> None:
    for race in Race.objects.filter(seats__player=player, starts_at=None):
        leave(race, player)


def tend_lobbies() -> None:
    """Hands over rooms whose host has gone, and clears away those that everyone has left."""
    now = timezone.now()
    present = Seat.objects.filter(connected_until__gt=now, race__starts_at=None)
    hostless = Race.objects.filter(
        Q(seats__is_host=True, seats__connected_until__lte=now - HOST_ABSENCE),
        starts_at=None,
        pk__in=present.values("race"),
    )
    for race in hostless:
        with _locked(race) as room:
            _hand_over(room)
    idle = Race.objects.filter(starts_at=None, active_at__lte=now - LONGEST_IDLE)
    for race in idle.exclude(seats__connected_until__gt=now - LONGEST_IDLE):
        with _locked(race) as room:
            if room.phase is Phase.WAITING:
                room.seats.all().delete()


def take_seat(race: Race, player: Player, nickname: str = "", **fields: object) -> Seat:
    nickname = _free_nickname(race, player, nickname) if player.is_guest else ""
    return Seat.objects.create(race=race, player=player, nickname=nickname, **fields)


@contextmanager
def _locked(race: Race) -> Iterator[Race]:
    """Reads the race under its row lock. Afterwards it is saved, or deleted if it is empty."""
    with transaction.atomic():
        room = Race.objects.select_for_update(no_key=True).filter(pk=race.pk).first()
        if room is None:
            raise NotFoundError(NO_SUCH_ROOM)
        yield room
        announce(room)
        if room.seats.exists():
            room.active_at = timezone.now()
            room.save()
        else:
            room.delete()


def _vacate(room: Race, seat: Seat) -> None:
    seat.delete()
    if seat.is_host:
        _hand_over(room)


def _hand_over(room: Race) -> None:
    """Makes the earliest connected player the host, or else the earliest player."""
    seats = room.seats.order_by("pk")
    heir = seats.filter(connected_until__gt=timezone.now()).first() or seats.first()
    if heir:
        seats.update(is_host=Q(pk=heir.pk))


def seat_of(race: Race, player: Player) -> Seat:
    seat = race.seats.filter(player=player, track__isnull=True).first()
    if seat is None:
        raise ForbiddenError(Reason.NOT_IN_RACE)
    return seat


def _require_lobby(race: Race) -> None:
    if race.phase is Phase.FINISHED:
        raise RoomEndedError(Reason.RACE_ENDED)
    if race.phase is not Phase.WAITING:
        raise RoomStartedError(Reason.RACE_STARTED)


def _require_host(race: Race, player: Player) -> None:
    if not seat_of(race, player).is_host:
        raise ForbiddenError(Reason.HOST_ONLY)
    _require_lobby(race)


def _require_ready(race: Race, host: Player) -> None:
    _require_host(race, host)
    if race.seats.count() < FEWEST_PLAYERS:
        raise ForbiddenError(Reason.TOO_FEW_PLAYERS)


def _free_nickname(race: Race, guest: Player, wanted: str) -> str:
    name = " ".join(unicodedata.normalize("NFKC", wanted).split())
    if len(name) > _LONGEST_NICKNAME or not name.replace("\u200d", "").isprintable():
        raise MalformedError(Reason.BAD_NICKNAME, most=_LONGEST_NICKNAME)
    others = race.seats.exclude(player=guest).select_related("player")
    taken = {seat.name.casefold() for seat in others}
    if name.casefold() in taken:
        raise MalformedError(Reason.NICKNAME_TAKEN, name=name)
    defaults = (gettext("Guest {number}").format(number=n) for n in range(1, MOST_PLAYERS + 1))
    return name or next(each for each in defaults if each.casefold() not in taken)
