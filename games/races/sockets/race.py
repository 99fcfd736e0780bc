"""/ws/races/CODE/: how a race stands, for its players and for anyone who watches."""

from games.common.socket import Socket, query
from games.races.queries.races import race_by_code
from games.races.sockets.race_feed import RaceFeed


class RaceSocket(Socket):
    player_id: int | None = None
    _feed: RaceFeed | None = None

    async def connect(self) -> None:
        await self.accept()
        viewer = await self.admit_player_or_watcher()
        self.player_id = viewer.pk if viewer else None
        race = await query(race_by_code, self.scope["url_route"]["kwargs"]["code"])
        self.race_id = race.pk
        self._feed = RaceFeed.running.get(None) or RaceFeed()
        self._feed.add_viewer(race.pk, self)

    async def disconnect(self, code: int) -> None:
        if self._feed:
            self._feed.remove_viewer(self.race_id, self)
