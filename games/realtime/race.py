"""/ws/races/CODE/: how a race stands, for its players and for anyone who watches."""

from games.realtime.race_feed import feed
from games.realtime.socket import Socket, query
from games.selectors.races import race_coded


class RaceSocket(Socket):
    player_id: int | None = None
    race_id: int | None = None

    async def connect(self) -> None:
        await self.accept()
        viewer = await self.admit_player_or_watcher()
        self.player_id = viewer.pk if viewer else None
        race = await query(race_coded, self.scope["url_route"]["kwargs"]["code"])
        self.race_id = race.pk
        feed.add(race.pk, self)

    async def disconnect(self, code: int) -> None:
        if self.race_id is not None:
            await feed.remove(self.race_id, self)
