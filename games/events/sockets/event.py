"""/ws/events/CODE/ and /ws/walls/KEY/: an event and the top of its standings, as they change.

One task for each watched event computes its standings, rechecks that every viewer may still watch,
and encodes the shared part of the frame once. Moves send it no notice: it polls while any game is
open, so its reads do not grow with the number of moves.
"""

import asyncio
from time import monotonic
from typing import NamedTuple

from django.utils import timezone

from games.clubs.queries import member_ids
from games.common.background import server_is_busy
from games.common.encoding import to_json
from games.common.errors import NotFoundError
from games.common.feed import Feed
from games.common.socket import Socket, query
from games.events.queries.events import EventAccess, event_access, event_on_wall
from games.events.queries.standings import EventStandings, compute_standings, standings_of
from games.events.reasons import EventReason
from games.events.schemas.responses import own_frame, shared_frame
from games.events.services.changes import event_topic
from games.events.services.clock import current
from games.models import Event
from games.models.club import ORGANISERS

_PAUSE_WHEN_QUIET, _PAUSE_WHEN_BUSY = 0.3, 0.9  # seconds between two reads, at least
_SECONDS_BETWEEN_SENDS = 0.004


class EventSocket(Socket):
    player_id: int | None = None
    wall_key: str | None = None

    async def connect(self) -> None:
        await self.accept()
        route = self.scope["url_route"]["kwargs"]
        if "key" in route:
            self.admit_anonymous()
            self.wall_key = route["key"]
            event = await query(event_on_wall, route["key"])
        else:
            viewer = await self.admit_player_or_watcher()
            self.player_id = viewer.pk if viewer else None
            event = (await query(event_access, route["code"], viewer)).event
        self.feed = feed = EventFeed.running.get(event.pk) or EventFeed(event.pk)
        await feed.add(self)


class _EventSnapshot(NamedTuple):
    standings: EventStandings
    members: set[int] | None  # of its club
    organisers: set[int]  # of its club
    links: dict[bool, str]  # the invitation path, by whether the viewer is an organiser
    shared: dict[bool, str]  # the start of a frame, by whether it is for a shared wall
    is_in_play: bool

    def allows(self, viewer: EventSocket) -> bool:
        if viewer.wall_key:
            return viewer.wall_key == self.standings.event.wall_key
        return self.members is None or viewer.player_id in self.members


class EventFeed(Feed[EventSocket, object]):
    """Keeps what each viewer was last sent, and sends only a frame that differs."""

    def __init__(self, event_id: int) -> None:
        super().__init__(event_id)
        self.event_id = event_id
        self._latest: _EventSnapshot | None = None
        self.follow(event_topic(event_id), self.wake)

    async def add(self, viewer: EventSocket) -> None:
        self.subscribers[viewer] = None
        if self._latest:
            await self._send(viewer, self._latest)

    async def refresh(self) -> float | None:
        # Recheck only viewers who connected before this query: it may predate a newcomer's access.
        began, to_recheck = monotonic(), set(self.subscribers)
        self._latest = latest = await query(_read, self.event_id)

        async def send_or_hang_up(viewer: EventSocket) -> None:
            if latest is None or (viewer in to_recheck and not latest.allows(viewer)):
                reason = EventReason.NO_SUCH_WALL if viewer.wall_key else EventReason.NO_SUCH_EVENT
                await viewer.hang_up(NotFoundError(reason))
            else:
                await self._send(viewer, latest)

        await self.for_each(send_or_hang_up, _SECONDS_BETWEEN_SENDS)
        if latest is None:
            return None
        pause = _PAUSE_WHEN_BUSY if server_is_busy() else _PAUSE_WHEN_QUIET
        await asyncio.sleep(max(pause, monotonic() - began - _PAUSE_WHEN_QUIET))
        return 0 if latest.is_in_play else seconds_until_due(latest.standings.event)

    async def _send(self, viewer: EventSocket, latest: _EventSnapshot) -> None:
        shared = latest.shared[bool(viewer.wall_key)]
        link = latest.links[viewer.player_id in latest.organisers]
        own = own_frame(latest.standings, viewer.player_id, link)
        if self.subscribers[viewer] != (shared, own):
            self.subscribers[viewer] = shared, own
            rest = to_json({**own, "now": timezone.now()}).decode()
            await viewer.send(f"{shared},{rest[1:]}")


def seconds_until_due(event: Event) -> float | None:
    return (event.due_at - timezone.now()).total_seconds() if event.due_at else None


def _read(event_id: int) -> _EventSnapshot | None:
    if (event := Event.objects.filter(pk=event_id).first()) is None:
        return None
    event = current(event)
    standings = standings_of(event) if event.ended_at else compute_standings(event)
    standings = standings._replace(event=event)
    members = member_ids(event.club_id) if event.club_id else None
    organisers = member_ids(event.club_id, ORGANISERS) if event.club_id else set()
    links = {organises: EventAccess(event, organises).joining_path for organises in (False, True)}
    frames = {wall: {"type": "event", **shared_frame(standings, wall)} for wall in (False, True)}
    # Each lacks its closing brace, since a viewer's own fields follow.
    shared = {wall: to_json(frame).decode()[:-1] for wall, frame in frames.items()}
    is_in_play = any(row.playing for row in standings.rows)
    return _EventSnapshot(standings, members, organisers, links, shared, is_in_play)
