"""/ws/me/: the caller's own stream. It says when there is news for them."""

import asyncio

from games import broadcast
from games.realtime.socket import Socket

_SECONDS_BETWEEN_NOTICES = 0.5


class PlayerSocket(Socket):
    async def connect(self) -> None:
        await self.accept()
        caller = await self.admit()
        self.watch(broadcast.stream_topic(caller.player.pk), self.announce)
        await broadcast.subscribed()
        await self.send_frame("watching")

    async def announce(self) -> None:
        await self.send_frame("changed")
        await asyncio.sleep(_SECONDS_BETWEEN_NOTICES)  # later notices merge meanwhile
