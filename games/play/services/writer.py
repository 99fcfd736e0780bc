"""One thread commits all waiting moves together, so that they share one fsync (group commit)."""

import asyncio
import contextlib
import logging
import queue
import threading
import time
from collections import defaultdict, deque
from collections.abc import Sequence
from concurrent.futures import Future
from functools import cache
from typing import TypeAlias, cast

from django.db import connection

from admission import MOVE_WRITER
from admission.budgets import count_move
from admission.gate import BusyError, aside
from games.common import metrics
from games.common.background import server_is_busy
from games.common.errors import DATABASE_AWAY, DamagedGameError, UnavailableError
from games.common.runtime import runtime
from games.common.socket import query
from games.play.queries.states import NotCachedError, Snapshot, load
from games.play.reasons import GameReason
from games.play.services.moves import PendingMove, may_be_costly, play_moves

logger = logging.getLogger(__name__)

MOST_QUEUED = 10_000
_LARGEST_BATCH = 250
# Ending a game costs as much as a hundred moves, as does packing its log, so such moves wait in a
# queue of their own.
_ENDINGS_A_BATCH = 2
# A commit costs far more than a move, so in a crowd it pays to wait a moment for more.
_WAIT_FOR_EACH, _LONGEST_WAIT = 0.001, 0.01
_LONGER_WHEN_BUSY = 2  # times, while requests queue for the core

_Outcome: TypeAlias = Snapshot | Exception
_AnyFuture: TypeAlias = Future[Snapshot] | asyncio.Future[Snapshot]
_Waiting: TypeAlias = tuple[PendingMove, _AnyFuture]


class _MoveQueue:
    def __init__(self) -> None:
        self._arrived: queue.SimpleQueue[_Waiting | None] = queue.SimpleQueue()  # None wakes it
        self._endings: deque[_Waiting] = deque()
        self.put = self._arrived.put

    def __len__(self) -> int:
        return self._arrived.qsize() + len(self._endings)

    def next_batch(self) -> list[_Waiting]:
        arrived, endings = [], self._endings
        with contextlib.suppress(queue.Empty):
            arrived.append(self._arrived.get(block=not endings))
            while len(arrived) < _LARGEST_BATCH:
                arrived.append(self._arrived.get_nowait())
        batch: list[_Waiting] = []
        for waiting in filter(None, arrived):
            (endings if may_be_costly(waiting[0]) else batch).append(waiting)
        return batch + [endings.popleft() for _ in range(min(len(endings), _ENDINGS_A_BATCH))]


_queue = _MoveQueue()
_starting = threading.Lock()


def play(pending: PendingMove) -> Snapshot:
    """Returns once the move is on disk, or raises the reason that it is not."""
    try:
        played = _outcome(pending)
    except NotCachedError:  # its log is replayed on the caller's time, not on the writer's
        load([pending.game_id])
        played = _outcome(pending)
    count_move()
    return played


async def play_async(pending: PendingMove) -> Snapshot:
    try:
        played = await _queued(pending)
    except NotCachedError:
        await query(load, [pending.game_id])
        played = await _queued(pending)
    count_move()
    return played


def play_together(moves: Sequence[PendingMove]) -> list[_Outcome]:
    """For the server's own players. It waits once for them all, and returns each refusal."""
    futures: list[Future[Snapshot]] = [Future() for _ in moves]
    for pending, future in zip(moves, futures, strict=True):
        _submit(pending, future)
    return [cast(Exception | None, future.exception()) or future.result() for future in futures]


def commit(batch: list[PendingMove]) -> list[_Outcome]:
    if not batch:
        return []
    try:
        return play_moves(batch)
    except NotCachedError as error:
        left_out = error.game_ids
        rest = iter(commit([each for each in batch if each.game_id not in left_out]))
        return [
            NotCachedError([each.game_id]) if each.game_id in left_out else next(rest)
            for each in batch
        ]
    except DATABASE_AWAY as error:
        logger.warning("Could not commit %d moves: %s", len(batch), error)
        connection.close()
    except Exception as error:
        if len(batch) > 1:  # one damaged game must not fail the others
            return [outcome for pending in batch for outcome in commit([pending])]
        if isinstance(error, DamagedGameError):
            return [error]
        logger.exception("Could not commit a move")
    return [UnavailableError(GameReason.MOVE_NOT_SAVED) for _ in batch]


def _outcome(pending: PendingMove) -> Snapshot:
    future: Future[Snapshot] = Future()
    _submit(pending, future)
    with aside():
        return future.result()


def _queued(pending: PendingMove) -> asyncio.Future[Snapshot]:
    """No frame keeps the future, or a refusal's traceback would lead back to it, in a cycle."""
    future: asyncio.Future[Snapshot] = asyncio.get_running_loop().create_future()
    _submit(pending, future)
    return future


def _submit(pending: PendingMove, future: _AnyFuture) -> None:
    with _starting:
        _start()
    if runtime.stopping.is_set():
        raise UnavailableError(GameReason.MOVE_NOT_SAVED)
    if len(_queue) >= MOST_QUEUED:
        raise BusyError
    _queue.put((pending, future))


@cache
def _start() -> None:
    runtime.start(MOVE_WRITER, _run)
    runtime.on_stop(lambda: _queue.put(None))


def _run() -> None:
    while _queue or not runtime.stopping.is_set():
        size = _commit_and_answer(_queue.next_batch())
        if size > 1 and len(_queue) < _LARGEST_BATCH:
            usual = min(size * _WAIT_FOR_EACH, _LONGEST_WAIT)
            time.sleep(usual * _LONGER_WHEN_BUSY if server_is_busy() else usual)


def _commit_and_answer(batch: list[_Waiting]) -> int:
    if not batch:
        return 0
    with metrics.commit_seconds.time():
        outcomes = commit([pending for pending, _ in batch])
    refused = sum(isinstance(outcome, Exception) for outcome in outcomes)
    metrics.moves.labels("refused").inc(refused)
    metrics.moves.labels("acknowledged").inc(len(batch) - refused)

    by_loop = defaultdict(list)
    for (_, future), outcome in zip(batch, outcomes, strict=True):
        loop = future.get_loop() if isinstance(future, asyncio.Future) else None
        by_loop[loop].append((future, outcome))
    for loop, answers in by_loop.items():
        if loop is None:
            _resolve_futures(answers)
        elif not loop.is_closed():
            loop.call_soon_threadsafe(_resolve_futures, answers)  # one wake-up for the batch
    return len(batch)


def _resolve_futures(answers: list[tuple[_AnyFuture, _Outcome]]) -> None:
    for future, outcome in answers:
        if future.cancelled():
            continue
        if isinstance(outcome, Exception):
            future.set_exception(outcome)
        else:
            future.set_result(outcome)
