"""Sends boards to their sockets.

One task for each board reads it after a change, and sends the same encoded frame to all viewers
who asked for the same format. No frame has a viewer's own rank: their page refetches it, no more
often than the frame's `refetch_after` allows.
"""

import asyncio
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils import timezone, translation

from games.common.feed import Feed
from games.common.socket import Socket, encode_frame, query
from games.rankings.board import Leaderboard, board_topic
from games.rankings.queries.leaderboards import BoardPage, page_of, size_of
from games.rankings.schemas import leaderboard_view

_SECONDS_BETWEEN_READS = 2
_SECONDS_BETWEEN_SENDS = 0.025
REFETCHES_A_SECOND = 5  # own-rank refetches, over all viewers


class FrameFormat(NamedTuple):
    rows: int
    language: str | None  # for the rows as HTML, in place of `results`


@dataclass
class _BoardSnapshot:
    as_of: datetime
    page: BoardPage
    size: int
    _bodies: dict[FrameFormat, dict[str, object]] = field(default_factory=dict)
    _frames: dict[tuple[str, FrameFormat, int], str] = field(default_factory=dict)

    def frame(self, kind: str, fmt: FrameFormat) -> str:
        key = kind, fmt, (wait := _refetch_after())
        if key not in self._frames:
            self._frames[key] = encode_frame(
                kind, **self.body(fmt), size=self.size, as_of=self.as_of, refetch_after=wait
            )
        return self._frames[key]

    def body(self, fmt: FrameFormat) -> dict[str, object]:
        if fmt not in self._bodies:
            self._bodies[fmt] = self._render(fmt)
        return self._bodies[fmt]

    def _render(self, fmt: FrameFormat) -> dict[str, object]:
        page = self.page._replace(rows=self.page.rows[: fmt.rows])
        if fmt.language is None:
            return {"results": leaderboard_view(page, None).results}
        with translation.override(fmt.language):
            html = render_to_string("rankings/board.html", {"board": page})
        return {"html": html.strip()}  # also turns a SafeString into the str that msgspec needs


class BoardFeed(Feed[Socket, FrameFormat]):
    retry_seconds = _SECONDS_BETWEEN_READS

    def __init__(self, board: Leaderboard) -> None:
        super().__init__(board.key)
        self.board = board
        self._latest: _BoardSnapshot | None = None
        self._awaiting_first_frame: set[Socket] = set()
        self.follow(board_topic(board.key), self.wake)

    async def add(self, viewer: Socket, fmt: FrameFormat) -> None:
        """Sends `watching` with the rows as last read. If they have changed, `changed` follows."""
        self.subscribers[viewer] = fmt
        if self._latest:
            await viewer.send(self._latest.frame("watching", fmt))
        else:
            self._awaiting_first_frame.add(viewer)

    async def refresh(self) -> None:
        self._latest = latest = await query(_read, self.board, {*self.subscribers.values()})

        async def send(viewer: Socket) -> None:
            kind = "watching" if viewer in self._awaiting_first_frame else "changed"
            self._awaiting_first_frame.discard(viewer)
            await viewer.send(latest.frame(kind, self.subscribers[viewer]))

        await self.for_each(send, _SECONDS_BETWEEN_SENDS)
        self._awaiting_first_frame.clear()  # any that remain have disconnected
        await asyncio.sleep(_SECONDS_BETWEEN_READS)


def _refetch_after() -> int:
    """In seconds. It is a power of two, so that a growing audience still shares its frames."""
    audience = sum(len(feed.subscribers) for feed in BoardFeed.running.values())
    return 1 << (audience // REFETCHES_A_SECOND).bit_length()


def _read(board: Leaderboard, formats: set[FrameFormat]) -> _BoardSnapshot:
    snapshot = _BoardSnapshot(timezone.now(), page_of(board, 1, None), size_of(board))
    for fmt in formats:
        snapshot.body(fmt)  # rendered here, off the event loop
    return snapshot
