"""Sends a long download in short slots at the gate, so that moves hardly wait for it."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from functools import partial

from django.db import close_old_connections
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from admission.gate import BusyError, Priority
from games.common.runtime import gate

_TRIES_A_PART = 12
_one_at_a_time = asyncio.Lock()  # so that many downloads cost the players no more than one does


def download_of(parts: Iterator[bytes], content_type: str, file_name: str) -> StreamingHttpResponse:
    """Each part is made in one slot, on any thread."""
    # Marked as not encoded, because the gzip middleware would compress each part on its own,
    # and browsers read only the first.
    headers = {
        "Content-Disposition": content_disposition_header(True, file_name),
        "Content-Encoding": "identity",
    }
    return StreamingHttpResponse(_chunks(parts), content_type=content_type, headers=headers)


async def _chunks(parts: Iterator[bytes]) -> AsyncIterator[bytes]:
    while True:
        async with _one_at_a_time:
            part = await _next_at_gate(parts)
        if part is None:
            return
        yield part


async def _next_at_gate(parts: Iterator[bytes]) -> bytes | None:
    """A download that has begun cannot be refused, so it retries while the server is busy."""
    for _ in range(_TRIES_A_PART - 1):
        try:
            return await gate.run(Priority.ARRIVING, partial(_next_of, parts))
        except BusyError as error:
            await asyncio.sleep(error.retry_after)
    return await gate.run(Priority.ARRIVING, partial(_next_of, parts))


def _next_of(parts: Iterator[bytes]) -> bytes | None:
    try:
        return next(parts, None)
    finally:
        close_old_connections()  # a slow client must not hold a database connection
