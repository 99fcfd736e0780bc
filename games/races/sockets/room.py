"""What a room's two public sockets share: each is a viewer of its process's one feed."""

from typing import Protocol

from games.common.feed import Viewer
from games.common.socket import Socket, query
from games.races.queries.races import race_by_code


class RoomFeed(Protocol):
    def add_viewer(self, race_id: int, viewer: Viewer) -> None: ...

    def remove_viewer(self, race_id: int, viewer: Viewer) -> None: ...


class RoomSocket(Socket):
    player_id: int | None = None
    _feed: RoomFeed | None = None

    def room_feed(self) -> RoomFeed:
        raise NotImplementedError

    async def connect(self) -> None:
        await self.accept()
        viewer = await self.admit_player_or_watcher()
        self.player_id = viewer.pk if viewer else None
        race = await query(race_by_code, self.scope["url_route"]["kwargs"]["code"])
        self.race_id, self._feed = race.pk, self.room_feed()
        self._feed.add_viewer(race.pk, self)

    async def disconnect(self, code: int) -> None:
        if self._feed:
            self._feed.remove_viewer(self.race_id, self)
