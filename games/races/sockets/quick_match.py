"""/ws/quick-match/: the caller's ticket, which stays in the queue while they answer."""

import asyncio

import msgspec

from games.common import broadcast
from games.common.socket import Socket, query
from games.races.queries.races import ticket_of
from games.races.schemas.races import TicketView, ticket_view
from games.races.services import quick_match

# The server prompts each heartbeat: a browser slows a background tab's timers, not its sockets.
_SECONDS_BETWEEN_ROLL_CALLS = 3


class QuickMatchSocket(Socket):
    player_id: int
    via_api: bool
    shown: TicketView | None = None
    roll_calls: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        await self.accept()
        player, self.via_api = await self.admit()
        self.player_id = player.pk
        self.watch(broadcast.stream_topic(self.player_id), self.send_ticket)
        await self.send_ticket()
        self.roll_calls = asyncio.create_task(self._send_roll_calls())

    async def disconnect(self, code: int) -> None:
        """The ticket stays, since the client may be about to reconnect. A program may poll."""
        if self.roll_calls:
            self.roll_calls.cancel()
        if self.shown and self.shown.queued and not self.via_api:
            quick_match.page_closed(self.player_id)

    async def send_ticket(self) -> None:
        view = ticket_view(await query(ticket_of, self.player_id))
        if view != self.shown:
            self.shown = view
            self.on_any_message()
            await self.send_frame("ticket", **msgspec.structs.asdict(view))

    def on_any_message(self) -> None:
        if self.shown and self.shown.queued:
            quick_match.heard_from(self.player_id)

    async def _send_roll_calls(self) -> None:
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_ROLL_CALLS)
            if self.shown and self.shown.queued:
                await self.send_frame("roll_call")
