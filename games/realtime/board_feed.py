"""Sends boards to their sockets.

One task for each board reads it after a change, and sends the same encoded frame to all who asked
for the same form of it. So listeners multiply nothing but the sends, and those are paced.
"""

import asyncio
import logging
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import NamedTuple, Protocol

from django.template.loader import render_to_string
from django.utils import timezone, translation

from admission import BusyError
from games import broadcast
from games.boards.base import Leaderboard
from games.errors import DATABASE_AWAY
from games.protocol.boards import leaderboard_view
from games.realtime.socket import encode_frame, query
from games.selectors.leaderboards import Page, page_of, size_of

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_READS = 2
SENDS_AT_ONCE = 25
_SECONDS_BETWEEN_SENDS = 0.025
# How often listeners are invited to fetch what a frame leaves out, all told, whatever their number.
REFETCHES_A_SECOND = 5


class Listener(Protocol):
    async def send(self, text_data: str) -> None: ...


class Form(NamedTuple):
    rows: int
    language: str | None  # for the rows as HTML, in place of `results`


@dataclass
class _Reading:
    as_of: datetime
    page: Page
    size: int
    _shown: dict[Form, dict[str, object]] = field(default_factory=dict)
    _frames: dict[tuple[str, Form, int], str] = field(default_factory=dict)

    def frame(self, kind: str, form: Form) -> str:
        key = kind, form, (wait := _refetch_after())
        if key not in self._frames:
            self._frames[key] = encode_frame(
                kind, **self.shown(form), size=self.size, as_of=self.as_of, refetch_after=wait
            )
        return self._frames[key]

    def shown(self, form: Form) -> dict[str, object]:
        if form not in self._shown:
            self._shown[form] = self._rows(form)
        return self._shown[form]

    def _rows(self, form: Form) -> dict[str, object]:
        page = self.page._replace(rows=self.page.rows[: form.rows])
        if form.language is None:
            return {"results": leaderboard_view(page, None).results}
        with translation.override(form.language):
            html = render_to_string("parts/board.html", {"board": page})
        return {"html": html.strip()}  # which also makes it a plain str, as msgspec needs


class _Feed:
    def __init__(self, board: Leaderboard) -> None:
        self.board = board
        self.listeners: dict[Listener, Form] = {}
        self.ungreeted: set[Listener] = set()
        self.reading: _Reading | None = None
        self._changed = asyncio.Event()
        self._changed.set()
        self._notify = partial(asyncio.get_running_loop().call_soon_threadsafe, self._changed.set)
        broadcast.subscribe(broadcast.board_topic(board.key), self._notify)
        self._task = asyncio.create_task(self._run())

    def close(self) -> None:
        broadcast.unsubscribe(broadcast.board_topic(self.board.key), self._notify)
        self._task.cancel()

    async def _run(self) -> None:
        await broadcast.subscribed()
        while await self._changed.wait():
            self._changed.clear()
            try:
                self.reading = await query(_read, self.board, {*self.listeners.values()})
                await self._send(self.reading)
            except Exception as error:
                if not isinstance(error, BusyError):
                    is_fault = not isinstance(error, DATABASE_AWAY)
                    logger.warning("Could not read a board: %s", error, exc_info=is_fault)
                self._changed.set()
            await asyncio.sleep(SECONDS_BETWEEN_READS)

    async def _send(self, reading: _Reading) -> None:
        for count, (listener, form) in enumerate(list(self.listeners.items()), 1):
            if listener in self.listeners:
                kind = "watching" if listener in self.ungreeted else "changed"
                self.ungreeted.discard(listener)
                await listener.send(reading.frame(kind, form))
            if count % SENDS_AT_ONCE == 0:
                await asyncio.sleep(_SECONDS_BETWEEN_SENDS)


_feeds: dict[str, _Feed] = {}


async def add(board: Leaderboard, listener: Listener, form: Form) -> None:
    """Sends `watching` with the rows as last read. If they have changed, `changed` follows."""
    feed = _feeds[board.key] = _feeds.get(board.key) or _Feed(board)
    feed.listeners[listener] = form
    if feed.reading:
        await listener.send(feed.reading.frame("watching", form))
    else:
        feed.ungreeted.add(listener)


def remove(board: Leaderboard, listener: Listener) -> None:
    feed = _feeds[board.key]
    del feed.listeners[listener]
    feed.ungreeted.discard(listener)
    if not feed.listeners:
        _feeds.pop(board.key).close()


def _refetch_after() -> int:
    """In seconds. It is a power of two, so that a growing audience still shares its frames."""
    audience = sum(len(feed.listeners) for feed in _feeds.values())
    return 1 << (audience // REFETCHES_A_SECOND).bit_length()


def _read(board: Leaderboard, forms: set[Form]) -> _Reading:
    reading = _Reading(timezone.now(), page_of(board, 1, None), size_of(board))
    for form in forms:
        reading.shown(form)  # here, and not on the event loop
    return reading
