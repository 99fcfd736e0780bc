"""Django's ASGI handler, running each request wholly on one thread of a pool.

The stock handler starts a thread and a database connection for each request, and switches between
that thread and the event loop for each middleware. All our views are synchronous, so that costs
more than they do. docs/performance.md compares the two.
"""

import asyncio
from typing import IO, Any

from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.db import close_old_connections, connection
from django.http import HttpResponseBadRequest, HttpResponseBase

from games.runtime import runtime

_THREADS = 64  # twice the solver's queue, so that callers who wait for it hold up nobody else


class Handler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = runtime.executor("request", _THREADS)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        loop = asyncio.get_running_loop()
        response = await loop.run_in_executor(self._threads, self._answer, scope, body)
        try:
            await self.send_response(response, send)
        finally:
            if response.streaming:
                await loop.run_in_executor(self._threads, response.close)

    def _answer(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        request_started.send(sender=type(self), scope=scope)
        with body:
            response = self._respond(scope, body)
        if connection.errors_occurred:  # SQLite's never counts as unusable, even if read-only
            connection.close()
        # Closing sends request_finished, which frees this thread's database connection. A stream
        # cannot be closed until it has been sent.
        if response.streaming:
            close_old_connections()
        else:
            response.close()
        return response

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        request, refusal = self.create_request(scope, body)
        if request is None:
            return refusal or HttpResponseBadRequest()
        # REST framework would take a chunked body, which states no length, for an empty one.
        request.META["CONTENT_LENGTH"] = str(body.seek(0, 2))
        body.seek(0)
        return self.get_response(request)
