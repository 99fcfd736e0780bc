"""/ws/events/CODE/ and /ws/walls/KEY/: an event and the top of its standings, as they change."""

from games.realtime import event_feed
from games.realtime.socket import Socket, query
from games.selectors.events import event_on_wall, visit


class EventSocket(Socket):
    player_id: int | None = None
    wall_key: str | None = None
    _event_id: int | None = None

    async def connect(self) -> None:
        await self.accept()
        route = self.scope["url_route"]["kwargs"]
        if "key" in route:
            self.admit_anyone()
            self.wall_key = route["key"]
            event = await query(event_on_wall, route["key"])
        else:
            viewer = await self.admit_player_or_watcher()
            self.player_id = viewer.pk if viewer else None
            event = (await query(visit, route["code"], viewer)).event
        self._event_id = event.pk
        await event_feed.add(event.pk, self)

    async def disconnect(self, code: int) -> None:
        event_id, self._event_id = self._event_id, None
        if event_id is not None:
            event_feed.remove(event_id, self)
