"""The sockets that the features declare."""

from typing import Any

from channels.routing import URLRouter
from django.urls import re_path

from games.common.features import declared


async def _refuse(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


sockets = URLRouter([*declared("urls", "socket_routes"), re_path("", _refuse)])  # type: ignore[arg-type,list-item]
