"""/ws/events/CODE/ and /ws/walls/KEY/: an event and the top of its standings, as they change."""

from games.common.socket import Socket, query
from games.events.queries.events import event_access, event_on_wall
from games.events.sockets.event_feed import EventFeed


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
