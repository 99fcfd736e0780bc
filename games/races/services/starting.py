"""Starts a room's game: by its host, by itself in a rematch, or at once against a bot.

The deals and the bots' moves come from the solver, so they are prepared before the room is locked.
If the room has changed meanwhile, they are not used.
"""

import contextlib
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from games.common.errors import ForbiddenError, TooManyError, UnavailableError
from games.common.solver_pool import searches
from games.engine import Move, Rules
from games.models import Race
from games.models.race import FEWEST_PLAYERS, Phase
from games.play.services import bots
from games.play.services.deals import Deal
from games.races.reasons import RaceReason
from games.races.services import bot_seats, rooms, series
from games.races.services.clock import begin_countdown, room_deal
from games.races.services.seats import existing_race, locked, seat_of
from games.solver.verdicts import Difficulty


class _Needs(NamedTuple):
    """All that the solver's work depends on."""

    rules: Rules
    format: str
    difficulty: str
    decks: int
    stand_ins: frozenset[str]  # the levels of a race's bots


class _Prepared(NamedTuple):
    needs: _Needs
    deals: list[Deal]
    moves: dict[str, Sequence[Move]]  # by a stand-in's level


def start(race: Race, host: Player) -> None:
    """Starting again changes nothing."""
    if _has_started(race, host):
        return
    _require_ready(race, host)  # first, so that a refusal spends no deal
    prepared = _prepare(_needs_of(race), host)
    with locked(race) as room:
        if _has_started(room, host):
            return
        _require_ready(room, host)
        if _needs_of(room) != prepared.needs:
            raise ForbiddenError(RaceReason.OPTIONS_CHANGED)
        _begin(room, prepared)


def start_if_all_are_back(race: Race, player: Player) -> None:
    """Starts a rematch, if `player` was the last that it waited for."""
    if not _all_are_back(race, player):
        return
    with contextlib.suppress(UnavailableError, TooManyError):  # then the host can start it
        prepared = _prepare(_needs_of(race), player)
        with locked(race) as room:
            if _all_are_back(room, player) and _needs_of(room) == prepared.needs:
                _begin(room, prepared)


def start_with_a_bot(
    host: Player,
    rules: Rules,
    seconds: int,
    level: Difficulty,
    nickname: str,
    reuse: bool,
    **style: Any,
) -> Race:
    """Opens a room with one bot, and starts it. If no deal is found, no room is left behind.
    With `reuse`, returns a matching room that is counting down, as after a double click."""
    bot, draft = bot_seats.bot_of_level(level), Race(**style)
    draft.rules = rules
    rooms.check_rules(draft)
    prepared = _prepare(_needs(draft, ["", level.value]), host)
    with transaction.atomic():
        matching = Q(starts_at__gt=timezone.now(), kind=Race.Kind.PRIVATE, seconds=seconds, **style)
        old = existing_race(host, matching) if reuse else None
        if old and old.rules == rules and _levels_in(old) == ["", level.value]:
            return old
        room = rooms.open_room(host, rules, seconds, nickname, **style)
        bot_seats.seat_bot(room, bot, level)
        _begin(room, prepared)
    return room


def _levels_in(room: Race) -> list[str]:
    """One for each seat. A person's is empty."""
    return list(room.seats.order_by("pk").values_list("level", flat=True))


def _needs_of(room: Race) -> _Needs:
    return _needs(room, _levels_in(room))


def _needs(room: Race, levels: list[str]) -> _Needs:
    decks = len(levels) if room.is_shared else 1
    stand_ins = frozenset(() if room.is_shared else filter(None, levels))
    return _Needs(room.rules, room.format, room.chosen_difficulty, decks, stand_ins)


def _prepare(needs: _Needs, player: Player) -> _Prepared:
    searches.spend(player.pk)
    deals = [room_deal(needs.rules, needs.difficulty) for _ in range(needs.decks)]
    moves = {
        level: bots.moves_for(deals[0].deck, needs.rules, bots.STRENGTHS[Difficulty(level)].effort)
        for level in needs.stand_ins
    }
    return _Prepared(needs, deals, moves)


def _begin(room: Race, prepared: _Prepared) -> None:
    series.recount(room)  # a guest in the lobby may have logged in
    begin_countdown(room, *prepared.deals)
    for seat in room.seats.filter(level__in=prepared.moves):
        bot_seats.play_ahead(seat, prepared.moves[seat.level])


def _has_started(race: Race, host: Player) -> bool:
    return race.phase in (Phase.COUNTDOWN, Phase.RUNNING) and seat_of(race, host).is_host


def _all_are_back(room: Race, player: Player) -> bool:
    is_waiting = room.auto_start and room.phase is Phase.WAITING
    old = Race.objects.filter(rematch=room).first() if is_waiting else None
    if old is None:
        return False
    seats = list(room.seats.all())
    people = old.seats.filter(level="").exclude(player=None).values_list("player", flat=True)
    expected = {player.pk, *people}.difference(room.removed)
    return (
        len(seats) >= FEWEST_PLAYERS
        and expected <= {seat.player_id for seat in seats}
        and not any(seat.is_absent for seat in seats)
    )


def _require_ready(race: Race, host: Player) -> None:
    rooms.require_host(race, host)
    if race.seats.count() < FEWEST_PLAYERS:
        raise ForbiddenError(RaceReason.TOO_FEW_PLAYERS)
    if race.seats.exclude(level="").filter(player__is_active=False).exists():
        raise ForbiddenError(RaceReason.BOT_BANNED)
    if Race.objects.filter(rematch=race).exists():
        for seat in race.seats.exclude(player=host):
            if seat.has_left:
                raise ForbiddenError(RaceReason.RIVAL_LEFT, name=seat.public_name)
