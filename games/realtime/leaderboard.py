"""/ws/leaderboards/daily/DAY/DRAW/: says when that board has changed. Anyone may listen."""

import asyncio

from games import broadcast
from games.boards.daily import DailyBoard
from games.realtime.socket import Socket
from games.selectors.dailies import day_named

# A notice makes its client fetch the board. So notices are rate-limited for each socket and for
# the whole process, and a crowd of listeners costs no more than a few do.
_SECONDS_BETWEEN_NOTICES = 2
NOTICES_A_SECOND = 5

_next_in_line = asyncio.Lock()


class DailyBoardSocket(Socket):
    async def connect(self) -> None:
        await self.accept()
        self.admit_anyone()
        route = self.scope["url_route"]["kwargs"]
        board = DailyBoard.of(day_named(route["day"]), int(route["draw"]))
        self.watch(broadcast.board_topic(board.key), self.announce)
        await broadcast.subscribed()
        await self.send_frame("watching")

    async def announce(self) -> None:
        async with _next_in_line:
            if self._closed:
                return
            await self.send_frame("changed")
            await asyncio.sleep(1 / NOTICES_A_SECOND)
        await asyncio.sleep(_SECONDS_BETWEEN_NOTICES)
