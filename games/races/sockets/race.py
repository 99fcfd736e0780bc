"""/ws/races/CODE/: how a race stands, for its players and for anyone who watches.

One task serves every race in the process. It reads those that have changed, many to a query, and
sends a frame to each socket whose view differs. A race's watchers share one encoded frame, so
neither moves nor watchers multiply the work.
"""

import asyncio
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from itertools import islice

from django.utils import timezone

from games.common.background import server_is_busy
from games.common.errors import NotFoundError
from games.common.feed import Feed, Viewer
from games.common.socket import encode_frame, query
from games.models import Seat
from games.models.race import Phase
from games.play.services.endings import timekeeper
from games.races.queries.races import RaceStandings, standings_of_races
from games.races.reasons import RaceReason
from games.races.schemas.races import RaceView, race_view
from games.races.services import presence
from games.races.services.clock import STARTED_AT_ONCE, start_if_due
from games.races.services.seats import progress_topic, race_topic
from games.races.sockets.room import RoomSocket

_SECONDS_BETWEEN_READS, _SECONDS_WHEN_BUSY = 0.02, 0.2  # changes merge meanwhile
_READ_AT_ONCE = 24
# Cards that go home at shared tables. Their own feed shows them at once, so here they can queue.
_PROGRESS_AT_ONCE, _SECONDS_BETWEEN_PROGRESS = 4, 0.2
_OVERDUE_TICK = timedelta(seconds=1)
_WATCHER_INTERVAL = timedelta(seconds=0.5)  # between frames to those who are not racing
_STAND_IN_TICK = timedelta(seconds=0.5)
_PRESENCE_RENEWAL = presence.LEASE / 3


class RaceSocket(RoomSocket):
    def room_feed(self) -> "RaceFeed":
        return RaceFeed.running.get(None) or RaceFeed()


@dataclass
class _Audience:
    shown: dict[Viewer, RaceView | None] = field(default_factory=dict)  # as last sent
    seats: dict[int | None, Seat] = field(default_factory=dict)  # by player
    watchers_due_at: datetime = field(default_factory=timezone.now)
    timer: asyncio.TimerHandle | None = None


class RaceFeed(Feed[int, _Audience]):
    """Its subscribers are races, by id, each with its own viewers."""

    def __init__(self) -> None:
        super().__init__(key=None)
        # Queues of races to read, as dicts so that each is there once.
        self._changed: dict[int, None] = {}
        self._starting: dict[int, None] = {}
        self._progressed: dict[int, None] = {}
        self._leaving: list[Seat] = []  # whose last socket has closed

    def add_viewer(self, race_id: int, viewer: Viewer) -> None:
        if race_id not in self.subscribers:
            self.subscribers[race_id] = _Audience()
            self.follow(race_topic(race_id), partial(self._enqueue, race_id))
            self.follow(progress_topic(race_id), partial(self._note_progress, race_id))
        self.subscribers[race_id].shown[viewer] = None
        self._enqueue(race_id)

    def remove_viewer(self, race_id: int, viewer: Viewer) -> None:
        audience = self.subscribers[race_id]
        del audience.shown[viewer]
        if not audience.shown:
            self.unfollow(race_topic(race_id))
            self.unfollow(progress_topic(race_id))
            del self.subscribers[race_id]
        has_another_tab = viewer.player_id in self._players_at(race_id)
        if not has_another_tab and (seat := audience.seats.get(viewer.player_id)):
            self._leaving.append(seat)
        if self._leaving or not self.subscribers:
            self.wake()  # `refresh` saves who has left before it closes the feed

    def _enqueue(self, race_id: int, is_starting: bool = False) -> None:
        (self._starting if is_starting else self._changed)[race_id] = None
        self.wake()

    def _note_progress(self, race_id: int) -> None:
        if not self._progressed:
            asyncio.get_running_loop().call_later(_SECONDS_BETWEEN_PROGRESS, self._take_progress)
        self._progressed[race_id] = None

    def _take_progress(self) -> None:
        waiting, self._progressed = list(self._progressed), {}
        for race_id in waiting[:_PROGRESS_AT_ONCE]:
            self._enqueue(race_id)
        for race_id in waiting[_PROGRESS_AT_ONCE:]:
            self._note_progress(race_id)

    async def refresh(self) -> float | None:
        race_ids = self._next_races()
        leaving, self._leaving = self._leaving, []
        try:
            await self._read_and_send(race_ids, leaving)
        except Exception:
            self._changed |= dict.fromkeys(race_ids)
            self._leaving += leaving
            raise
        can_wait = server_is_busy() and len(self._changed) < _READ_AT_ONCE
        await asyncio.sleep(_SECONDS_WHEN_BUSY if can_wait else _SECONDS_BETWEEN_READS)
        if not (self.subscribers or self._leaving):
            self.close()
        return 0 if self._starting or self._changed else None

    def _next_races(self) -> list[int]:
        """The next batch to read, with races that are due to start first."""
        starting = list(islice(self._starting, STARTED_AT_ONCE))
        race_ids = dict.fromkeys([*starting, *islice(self._changed, _READ_AT_ONCE - len(starting))])
        for race_id in starting:
            del self._starting[race_id]
        for race_id in race_ids:
            self._changed.pop(race_id, None)
        return [race_id for race_id in race_ids if race_id in self.subscribers]

    def _players_at(self, race_id: int) -> set[int | None]:
        audience = self.subscribers.get(race_id)
        return {viewer.player_id for viewer in audience.shown} if audience else set()

    async def _read_and_send(self, race_ids: list[int], leaving: list[Seat]) -> None:
        connected = {race_id: self._players_at(race_id) for race_id in race_ids}
        gone = [seat for seat in leaving if seat.player_id not in self._players_at(seat.race_id)]
        by_race = {found.race.pk: found for found in await query(_read, connected, gone)}
        for race_id in race_ids:
            audience = self.subscribers.get(race_id)
            if audience and race_id in by_race:
                await self._send(audience, by_race[race_id])
            elif audience:
                for viewer in list(audience.shown):
                    await viewer.hang_up(NotFoundError(RaceReason.NO_SUCH_ROOM))

    async def _send(self, audience: _Audience, found: RaceStandings) -> None:
        race, now = found.race, timezone.now()
        audience.seats = {s.player_id: s for s in _human_seats(found)}
        public = race_view(found, None)
        frame, watchers_are_due = None, now >= audience.watchers_due_at
        due_at = race.due_at
        if race.is_dealt and due_at and due_at <= now:
            timekeeper.wake()  # ending it here is slow, and would delay other races' frames
            due_at = now + _OVERDUE_TICK
        read_again_at = [now + _PRESENCE_RENEWAL, *filter(None, [due_at])]
        for viewer, last in list(audience.shown.items()):
            has_own_view = viewer.player_id in audience.seats or viewer.player_id in race.removed
            view = race_view(found, viewer.player_id) if has_own_view else public
            if view == last or viewer not in audience.shown:
                continue
            if has_own_view:
                text = encode_frame("race", race=view, now=now)
            elif watchers_are_due or last is None or last.status != view.status:
                text = frame = frame or encode_frame("race", race=view, now=now)
            else:
                read_again_at.append(audience.watchers_due_at)
                continue
            audience.shown[viewer] = view
            await viewer.send(text)

        if frame and watchers_are_due:
            audience.watchers_due_at = now + _WATCHER_INTERVAL
        if race.phase is Phase.RUNNING and any(r.seat.is_stand_in for r in found.racers):
            read_again_at.append(now + _STAND_IN_TICK)
        if audience.timer:
            audience.timer.cancel()
        wait = (min(read_again_at) - now).total_seconds()
        is_start = not race.is_dealt and min(read_again_at) == due_at
        audience.timer = asyncio.get_running_loop().call_later(
            wait, self._enqueue, race.pk, is_start
        )


def _read(connected: dict[int, set[int | None]], gone: list[Seat]) -> list[RaceStandings]:
    """Reads the races, after starting a few that are due and saving who is connected."""
    if gone:
        presence.set_connected(gone, False)
    standings, now = standings_of_races(connected), timezone.now()
    due = [
        race.pk for race, _ in standings if race.due_at and race.due_at <= now and not race.is_dealt
    ]
    expiring = [
        seat
        for found in standings
        for seat in _human_seats(found)
        if seat.player_id in connected[seat.race_id]
        and (seat.connected_until or now) < now + _PRESENCE_RENEWAL * 1.5
    ]
    if due:
        start_if_due(due[:STARTED_AT_ONCE])
    if expiring:
        presence.set_connected(expiring, True)
    changed = {*due, *(seat.race_id for seat in expiring)}
    unchanged = [found for found in standings if found.race.pk not in changed]
    return unchanged + standings_of_races(changed) if changed else standings


def _human_seats(found: RaceStandings) -> list[Seat]:
    return [
        r.seat
        for r in found.racers
        if r.seat.player_id and not (r.seat.is_stand_in or r.seat.level)
    ]
