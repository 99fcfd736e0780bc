"""ASGI's lifespan protocol, for servers that have it. Daphne does not."""

import asyncio
from typing import Any

from games.common.runtime import runtime


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await asyncio.to_thread(runtime.stop)
    await send({"type": "lifespan.shutdown.complete"})
