"""Two servers to measure ours against: python -m benchmarks.yardsticks PORT [--uvicorn]

/ws/echo/ID/ answers each move and does nothing else: the ceiling for anything on Daphne.
/ws/textbook/ID/ is Channels as its tutorial teaches it: a thread hop, a connection and a
transaction for each move, and a group message through the in-memory layer. It runs no engine.
"""

import json
import os
import sys
from typing import Any

import django
import uvicorn
from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer, AsyncWebsocketConsumer
from channels.routing import URLRouter
from daphne.server import Server
from django.apps import apps
from django.conf import settings
from django.db import transaction
from django.urls import path


class Echo(AsyncWebsocketConsumer):
    channel_layer_alias = "none"

    async def dispatch(self, message: dict[str, Any]) -> None:
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        await self.accept()
        await self.send('{"type":"state"}')

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.send(json.dumps({"type": "ack", "seq": json.loads(text_data or "")["seq"]}))


class Textbook(AsyncJsonWebsocketConsumer):
    async def connect(self) -> None:
        self.game_id = self.scope["url_route"]["kwargs"]["game_id"]
        await self.channel_layer.group_add(self.game_id, self.channel_name)
        await self.accept()
        await self.send_json({"type": "state"})

    async def receive_json(self, content: Any, **kwargs: Any) -> None:
        await database_sync_to_async(self.store)(content["move"])
        await self.channel_layer.group_send(self.game_id, {"type": "moved", "seq": content["seq"]})

    async def moved(self, event: dict[str, Any]) -> None:
        await self.send_json({"type": "ack", "seq": event["seq"]})

    def store(self, move: str) -> None:
        with transaction.atomic():
            game = apps.get_model("games", "Game").objects.get(public_id=self.game_id)
            game.seq += 1
            apps.get_model("games", "OpenEntry").objects.create(
                game=game, seq=game.seq, move=move, ms=0
            )
            game.save(update_fields=["seq"])


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "klondike_site.settings"
    django.setup()
    settings.CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
    consumers: dict[str, Any] = {"echo": Echo.as_asgi(), "textbook": Textbook.as_asgi()}
    routes: list[Any] = [path(f"ws/{name}/<game_id>/", each) for name, each in consumers.items()]
    if "--uvicorn" in sys.argv:
        uvicorn.run(URLRouter(routes), port=int(sys.argv[1]), log_level="warning", lifespan="off")
    else:
        endpoint = f"tcp:port={sys.argv[1]}:interface=127.0.0.1:backlog=1024"
        Server(URLRouter(routes), [endpoint], verbosity=0, websocket_handshake_timeout=60).run()
