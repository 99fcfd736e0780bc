from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path

from games.realtime.event import EventSocket
from games.realtime.game import GameSocket
from games.realtime.leaderboard import DailyBoardSocket
from games.realtime.player import PlayerSocket
from games.realtime.quick_match import QuickMatchSocket
from games.realtime.race import RaceSocket
from games.realtime.round import RoundSocket


async def _turn_away(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


_routes: list[Any] = [
    path("ws/games/<slug:game_id>/", GameSocket.as_asgi()),  # type: ignore[arg-type]
    re_path(r"^ws/leaderboards/daily/(?P<day>[\w-]+)/(?P<draw>[13])/$", DailyBoardSocket.as_asgi()),  # type: ignore[arg-type]
    path("ws/races/<slug:code>/", RaceSocket.as_asgi()),  # type: ignore[arg-type]
    path("ws/events/<slug:code>/", EventSocket.as_asgi()),  # type: ignore[arg-type]
    path("ws/events/<slug:code>/rounds/<int:number>/", RoundSocket.as_asgi()),  # type: ignore[arg-type]
    path("ws/walls/<slug:key>/", EventSocket.as_asgi()),  # type: ignore[arg-type]
    path("ws/quick-match/", QuickMatchSocket.as_asgi()),  # type: ignore[arg-type]
    path("ws/me/", PlayerSocket.as_asgi()),  # type: ignore[arg-type]
    re_path("", _turn_away),  # type: ignore[arg-type]
]
sockets = URLRouter(_routes)
