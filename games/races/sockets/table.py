"""/ws/races/CODE/table/: the face-up cards of every seat, for those who may see them.

As for the standings, one task serves every room in the process, and reads many to a query. Everyone
who may see a room's cards sees the same, so they share one encoded frame. A move at a shared table
reads only the table's row; names and who may look are read again when the race's topic has news.
"""

import asyncio
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from time import monotonic

from msgspec.structs import asdict

from games.common.errors import DamagedGameError, ForbiddenError, NotFoundError
from games.common.feed import Feed, Viewer
from games.common.socket import encode_frame, query
from games.models.race import Phase
from games.races.queries.races import RaceStandings, standings_of_races
from games.races.queries.tables import Layout, layouts, why_tables_are_hidden
from games.races.reasons import RaceReason
from games.races.schemas.tables import table_view
from games.races.services.seats import race_topic, table_topic
from games.races.sockets.room import RoomSocket

_SECONDS_BETWEEN_READS = 0.02  # changes merge meanwhile
_READ_AT_ONCE = 64
_WATCHER_INTERVAL = 0.25  # seconds between frames to those who have no seat
_STAND_IN_TICK, _IDLE_TICK = 0.5, 15


class TableSocket(RoomSocket):
    def room_feed(self) -> "TableFeed":
        return TableFeed.running.get(None) or TableFeed()


@dataclass
class _Audience:
    shown: dict[Viewer, str | None] = field(default_factory=dict)  # the frame last sent
    layout: Layout | None = None
    watchers_due_at: float = 0
    timer: asyncio.TimerHandle | None = None


class TableFeed(Feed[int, _Audience]):
    """Its subscribers are races, by id, each with its own viewers."""

    def __init__(self) -> None:
        super().__init__(key=None)
        self._changed: dict[int, bool] = {}  # a queue, with whether to read the standings too

    def add_viewer(self, race_id: int, viewer: Viewer) -> None:
        if race_id not in self.subscribers:
            self.subscribers[race_id] = _Audience()
            self.follow(race_topic(race_id), partial(self._enqueue, race_id, True))
            self.follow(table_topic(race_id), partial(self._enqueue, race_id, False))
        self.subscribers[race_id].shown[viewer] = None
        self._enqueue(race_id, True)

    def remove_viewer(self, race_id: int, viewer: Viewer) -> None:
        audience = self.subscribers[race_id]
        del audience.shown[viewer]
        if not audience.shown:
            self.unfollow(race_topic(race_id))
            self.unfollow(table_topic(race_id))
            self.remove(race_id)

    def _enqueue(self, race_id: int, with_standings: bool) -> None:
        self._changed[race_id] = with_standings or self._changed.get(race_id, False)
        self.wake()

    async def refresh(self) -> float | None:
        batch = {key: self._changed.pop(key) for key in list(islice(self._changed, _READ_AT_ONCE))}
        audiences = {key: self.subscribers[key] for key in batch if key in self.subscribers}
        # Whoever comes during the read waits for the next: this one's standings may predate them.
        viewers = {race_id: list(audience.shown) for race_id, audience in audiences.items()}
        earlier = [audience.layout for audience in audiences.values() if audience.layout]
        stale = [key for key, audience in audiences.items() if batch[key] or not audience.layout]
        try:
            found = await query(_read, stale, earlier)
        except Exception:
            for race_id in batch:
                self._enqueue(race_id, True)
            raise
        for race_id, audience in audiences.items():
            layout = found.get(race_id, NotFoundError(RaceReason.NO_SUCH_ROOM))
            if isinstance(layout, Layout):
                await self._send(audience, layout, viewers[race_id])
            else:
                for viewer in viewers[race_id]:
                    await viewer.hang_up(layout)
        if len(batch) < _READ_AT_ONCE:
            await asyncio.sleep(_SECONDS_BETWEEN_READS)
        return 0 if self._changed else None

    async def _send(self, audience: _Audience, layout: Layout, viewers: list[Viewer]) -> None:
        audience.layout, standings, now = layout, layout.standings, monotonic()
        frame = encode_frame("table", **asdict(table_view(layout)))
        seated = {racer.seat.player_id for racer in standings.racers} - {None}
        watchers_are_due, is_held = now >= audience.watchers_due_at, False
        for viewer in viewers:
            last = audience.shown.get(viewer, frame)
            if reason := why_tables_are_hidden(standings, viewer.player_id):
                await viewer.hang_up(ForbiddenError(reason))
            elif last == frame:
                continue
            elif viewer.player_id in seated or watchers_are_due or last is None:
                audience.shown[viewer] = frame
                await viewer.send(frame)
            else:
                is_held = True
        if watchers_are_due:
            audience.watchers_due_at = now + _WATCHER_INTERVAL

        if audience.timer:
            audience.timer.cancel()
        wait = audience.watchers_due_at - now if is_held else _tick_of(standings)
        again = partial(self._enqueue, standings.race.pk, not is_held)
        audience.timer = asyncio.get_running_loop().call_later(wait, again)


def _tick_of(standings: RaceStandings) -> float:
    """When to read a room again though nothing has announced a change."""
    has_stand_in = any(racer.seat.is_stand_in for racer in standings.racers)
    return _STAND_IN_TICK if has_stand_in and standings.race.phase is Phase.RUNNING else _IDLE_TICK


def _read(stale: list[int], earlier: list[Layout]) -> dict[int, Layout | DamagedGameError]:
    rooms = [each.standings for each in earlier if each.standings.race.pk not in stale]
    return _layouts(rooms + standings_of_races(stale) if stale else rooms, earlier)


def _layouts(
    rooms: list[RaceStandings], earlier: list[Layout]
) -> dict[int, Layout | DamagedGameError]:
    """One damaged game must not stop the other rooms."""
    try:
        return {each.standings.race.pk: each for each in layouts(rooms, earlier)}
    except DamagedGameError as error:
        if len(rooms) == 1:
            return {rooms[0].race.pk: error}
        return {key: each for room in rooms for key, each in _layouts([room], earlier).items()}
