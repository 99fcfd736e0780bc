"""/ws/leaderboards/daily/DAY/DRAW/: that board's top rows, as they change. Anyone may listen."""

from django.utils.translation import get_language_from_request

from games.common.reading import read_query
from games.common.socket import Socket
from games.daily.board import DailyBoard
from games.daily.queries import day_named
from games.rankings.schemas import LiveBoardQuery
from games.rankings.sockets import BoardFeed, FrameFormat


class DailyBoardSocket(Socket):
    async def connect(self) -> None:
        await self.accept()
        await self.admit_watcher()
        route, handshake = self.scope["url_route"]["kwargs"], self._handshake()
        asked = read_query(handshake.GET, LiveBoardQuery)
        language = get_language_from_request(handshake) if asked.html else None
        board = DailyBoard.of(day_named(route["day"]), int(route["draw"]))
        board = board.including_programs(asked.via_api)
        self.feed = feed = BoardFeed.running.get(board.key) or BoardFeed(board)
        await feed.add(self, FrameFormat(asked.rows, language))
