"""Sends races to their sockets.

One task serves every race in the process. It reads those that have changed, many to a query, and
encodes one frame for all of a race's watchers, so neither moves nor watchers multiply the work.
"""

import asyncio
import logging
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from itertools import islice
from typing import Protocol

from django.utils import timezone

from games import broadcast
from games.errors import EXPECTED, NotFoundError, Refusal
from games.models import Seat
from games.models.race import Phase
from games.protocol.races import RaceView, race_view
from games.realtime.socket import encode_frame, query
from games.reasons import Reason
from games.selectors.races import Field, fields_of
from games.services.background import server_is_busy
from games.services.chores import timekeeper
from games.services.races import presence
from games.services.races.clock import STARTED_AT_ONCE, start_if_due

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_READS, _SECONDS_WHEN_BUSY = 0.02, 0.2  # changes merge meanwhile
_READ_AT_ONCE = 24
_OVERDUE_TICK = timedelta(seconds=1)
_WATCHERS_WAIT = timedelta(seconds=0.5)
_STAND_IN_TICK = timedelta(seconds=0.5)
_RENEWAL = presence.LEASE / 3


class Viewer(Protocol):
    player_id: int | None

    async def send(self, text_data: str) -> None: ...

    def refusal(self, error: Exception) -> Refusal: ...

    async def hang_up(self, refusal: Refusal) -> None: ...


@dataclass
class _Audience:
    listener: broadcast.Listener
    shown: dict[Viewer, RaceView | None] = field(default_factory=dict)  # as last sent
    seats: dict[int | None, Seat] = field(default_factory=dict)  # by player
    watchers_due_at: datetime = field(default_factory=timezone.now)
    timer: asyncio.TimerHandle | None = None


class RaceFeed:
    def __init__(self) -> None:
        self._audiences: dict[int, _Audience] = {}
        # Queues of races to read, as dicts so that each is there once.
        self._changed: dict[int, None] = {}
        self._starting: dict[int, None] = {}
        self._leaving: list[Seat] = []  # whose last socket has closed
        self._task: asyncio.Task[None] | None = None

    def add(self, race_id: int, viewer: Viewer) -> None:
        if race_id not in self._audiences:
            listener = partial(asyncio.get_running_loop().call_soon_threadsafe, self._mark, race_id)
            self._audiences[race_id] = _Audience(listener)
            broadcast.subscribe(broadcast.race_topic(race_id), listener)
        self._audiences[race_id].shown[viewer] = None
        self._mark(race_id)

    async def remove(self, race_id: int, viewer: Viewer) -> None:
        audience = self._audiences[race_id]
        del audience.shown[viewer]
        if not audience.shown:
            broadcast.unsubscribe(broadcast.race_topic(race_id), audience.listener)
            del self._audiences[race_id]
        has_another_tab = any(other.player_id == viewer.player_id for other in audience.shown)
        if not has_another_tab and (seat := audience.seats.get(viewer.player_id)):
            self._leaving.append(seat)
            self._wake()

    def _mark(self, race_id: int, is_starting: bool = False) -> None:
        (self._starting if is_starting else self._changed)[race_id] = None
        self._wake()

    def _wake(self) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        while self._starting or self._changed or self._leaving:
            race_ids = self._next_races()
            leaving, self._leaving = self._leaving, []
            try:
                await self._refresh(race_ids, leaving)
            except Exception as error:
                is_fault = not isinstance(error, EXPECTED)
                logger.warning("Could not read races: %s", error, exc_info=is_fault)
                self._changed |= dict.fromkeys(race_ids)
                self._leaving += leaving
                await asyncio.sleep(1)
            can_wait = server_is_busy() and len(self._changed) < _READ_AT_ONCE
            await asyncio.sleep(_SECONDS_WHEN_BUSY if can_wait else _SECONDS_BETWEEN_READS)

    def _next_races(self) -> list[int]:
        """As many as one short job can read, with those that are due to start in front."""
        starting = list(islice(self._starting, STARTED_AT_ONCE))
        race_ids = dict.fromkeys([*starting, *islice(self._changed, _READ_AT_ONCE - len(starting))])
        for race_id in starting:
            del self._starting[race_id]
        for race_id in race_ids:
            self._changed.pop(race_id, None)
        return [race_id for race_id in race_ids if race_id in self._audiences]

    def _players_at(self, race_id: int) -> set[int | None]:
        audience = self._audiences.get(race_id)
        return {viewer.player_id for viewer in audience.shown} if audience else set()

    async def _refresh(self, race_ids: list[int], leaving: list[Seat]) -> None:
        here = {race_id: self._players_at(race_id) for race_id in race_ids}
        gone = [seat for seat in leaving if seat.player_id not in self._players_at(seat.race_id)]
        await broadcast.subscribed()
        fields = {found.race.pk: found for found in await query(_read, here, gone)}
        for race_id in race_ids:
            audience = self._audiences.get(race_id)
            if audience and race_id in fields:
                await self._send(audience, fields[race_id])
            elif audience:
                for viewer in list(audience.shown):
                    await viewer.hang_up(viewer.refusal(NotFoundError(Reason.NO_SUCH_ROOM)))

    async def _send(self, audience: _Audience, found: Field) -> None:
        race, now = found.race, timezone.now()
        audience.seats = {s.player_id: s for s in _people(found)}
        public = race_view(found, None)
        frame, serves_watchers = None, now >= audience.watchers_due_at
        due_at = race.due_at
        if race.is_dealt and due_at and due_at <= now:
            timekeeper.wake()  # an ending is slow, and would hold up the other races' frames
            due_at = now + _OVERDUE_TICK
        again_at = [now + _RENEWAL, *filter(None, [due_at])]
        for viewer, last in list(audience.shown.items()):
            is_racer = viewer.player_id in audience.seats
            view = race_view(found, viewer.player_id) if is_racer else public
            if view == last or viewer not in audience.shown:
                continue
            if is_racer:
                text = encode_frame("race", race=view, now=now)
            elif serves_watchers or last is None or last.status != view.status:
                text = frame = frame or encode_frame("race", race=view, now=now)
            else:
                again_at.append(audience.watchers_due_at)
                continue
            audience.shown[viewer] = view
            await viewer.send(text)

        if frame and serves_watchers:
            audience.watchers_due_at = now + _WATCHERS_WAIT
        if race.phase is Phase.RUNNING and len(audience.seats) < len(found.runners):
            again_at.append(now + _STAND_IN_TICK)
        if audience.timer:
            audience.timer.cancel()
        wait = (min(again_at) - now).total_seconds()
        is_start = not race.is_dealt and min(again_at) == due_at
        audience.timer = asyncio.get_running_loop().call_later(wait, self._mark, race.pk, is_start)


def _read(here: dict[int, set[int | None]], gone: list[Seat]) -> list[Field]:
    """Reads the races, after starting a few that are due and saving who is connected."""
    if gone:
        presence.set_connected(gone, False)
    fields, now = fields_of(here), timezone.now()
    due = [
        race.pk for race, _ in fields if race.due_at and race.due_at <= now and not race.is_dealt
    ]
    lapsing = [
        seat
        for found in fields
        for seat in _people(found)
        if seat.player_id in here[seat.race_id]
        and (seat.connected_until or now) < now + _RENEWAL * 1.5
    ]
    if due:
        start_if_due(due[:STARTED_AT_ONCE])
    if lapsing:
        presence.set_connected(lapsing, True)
    changed = {*due, *(seat.race_id for seat in lapsing)}
    unchanged = [found for found in fields if found.race.pk not in changed]
    return unchanged + fields_of(changed) if changed else fields


def _people(found: Field) -> list[Seat]:
    return [r.seat for r in found.runners if r.seat.player_id and not r.seat.is_stand_in]


feed = RaceFeed()
