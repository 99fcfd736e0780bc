"""/ws/me/: tells the caller when their games, ticket or notifications have changed."""

import asyncio

from admission.gate import Priority
from games.common import broadcast
from games.common.socket import Socket, query
from games.social.queries import latest_unread, unread_count
from games.social.schemas import notification_view
from games.social.services import presence
from games.social.services.notifications import inbox_topic

_SECONDS_BETWEEN_NOTICES = 0.5


class PlayerSocket(Socket):
    is_present = False

    async def connect(self) -> None:
        await self.accept()
        # Every page opens one for its top bar, but works without it, so it has the lowest priority.
        player, via_api = await self.admit(Priority.ARRIVING)
        self.player_id, self.is_present = player.pk, not (via_api or player.is_guest)
        if self.is_present:
            presence.page_opened(player.pk)
        self.watch(broadcast.stream_topic(self.player_id), self.send_changed)
        self.watch(inbox_topic(self.player_id), self.send_inbox)
        await self.send_frame("watching", **await query(self._inbox))

    async def disconnect(self, code: int) -> None:
        if self.is_present:
            presence.page_closed(self.player_id)

    async def send_inbox(self) -> None:
        await self.send_frame("notifications", **await query(self._inbox))

    def _inbox(self) -> dict[str, object]:
        unread = unread_count(self.player_id)
        if not unread or (latest := latest_unread(self.player_id)) is None:
            return {"unread": 0, "latest": None}
        with self.client_language():
            return {"unread": unread, "latest": notification_view(latest)}

    async def send_changed(self) -> None:
        await self.send_frame("changed")
        await asyncio.sleep(_SECONDS_BETWEEN_NOTICES)  # later notices merge meanwhile
