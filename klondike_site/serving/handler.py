"""Django's ASGI handler, running each request wholly on one pooled thread, behind the gate.

The stock handler starts a thread and a database connection for each request, and switches between
that thread and the event loop for each middleware. All our views are synchronous, so that costs
more than they do. docs/performance.md compares the two. Django's signals fire as usual.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.db import close_old_connections, connection
from django.http import HttpResponseBadRequest, HttpResponseBase, StreamingHttpResponse
from django.utils import translation

from accounts.authentication import recognise_caller
from admission.budgets import Client, client_of, current_client
from admission.gate import BusyError, GoneError
from games.common import metrics
from games.common.errors import DATABASE_AWAY, TooManyError
from games.common.rates import require_budget
from games.common.runtime import gate
from klondike_site.refusals import busy
from klondike_site.serving.priorities import priority_of


class Handler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return None
        current_client.set(client := client_of(scope))
        priority = priority_of(scope["method"], scope["path"], client)
        answer = partial(self._answer, scope, body, client, queued_at=monotonic())
        try:
            # After the body, the only message left to receive is that the client has gone.
            response = await gate.run(priority, answer, left=receive)
        except GoneError:
            return body.close()
        except BusyError as error:
            with body:
                request, refusal = self.create_request(scope, body)
                response = busy(request, error) if request else refusal or HttpResponseBadRequest()
        if isinstance(response, StreamingHttpResponse):
            if scope["method"] == "HEAD":  # Daphne would drop only the first part
                response.streaming_content = _no_parts()
            current_client.set(None)  # downloads take turns, and must not cost a player their game
            return await self._stream(response, receive, send)
        return await self.send_response(response, send)

    async def _stream(self, response: HttpResponseBase, receive: Any, send: Any) -> None:
        """Stops when the client leaves, since a server may just drop what is sent after that."""
        sending = asyncio.ensure_future(self.send_response(response, send))
        leaving = asyncio.ensure_future(receive())
        try:
            await asyncio.wait([sending, leaving], return_when=asyncio.FIRST_COMPLETED)
            if sending.done():
                sending.result()
        finally:
            sending.cancel()
            leaving.cancel()
            await asyncio.to_thread(response.close)

    def _answer(
        self, scope: Any, body: IO[bytes], client: Client, queued_at: float
    ) -> HttpResponseBase:
        metrics.queue_seconds.observe(monotonic() - queued_at)
        request_started.send(sender=type(self), scope=scope)
        # Or the request's language would stay active for this thread's next job.
        with body, translation.override(settings.LANGUAGE_CODE):
            response = self._respond(scope, body, client)
        if connection.errors_occurred:  # Django never discards an SQLite one, even if read-only
            connection.close()
        # Closing sends request_finished, which frees this thread's database connection. A stream
        # cannot be closed until it has been sent.
        if response.streaming:
            close_old_connections()
        else:
            response.close()
        return response

    def _respond(self, scope: Any, body: IO[bytes], client: Client) -> HttpResponseBase:
        request, refusal = self.create_request(scope, body)
        if request is None:
            return refusal or HttpResponseBadRequest()
        # Refused here and not on arrival: an answer at once would let a flood take the event loop.
        try:
            if client.has_credential and not client.account and client.budget.refused_for:
                with suppress(*DATABASE_AWAY):  # an account does not pay for its address
                    recognise_caller(request)
            require_budget(client)
        except TooManyError as error:
            return busy(request, error)
        # REST framework would take a chunked body, which states no length, for an empty one.
        request.META["CONTENT_LENGTH"] = str(body.seek(0, 2))
        body.seek(0)
        return self.get_response(request)


async def _no_parts() -> AsyncIterator[bytes]:
    yield b""
