"""One thread commits all waiting moves together, so that they share one fsync (group commit)."""

import asyncio
import contextlib
import logging
import queue
import threading
import time
from collections import defaultdict, deque
from concurrent.futures import Future
from functools import cache
from typing import TypeAlias

from django.db import connection

from admission import MOVE_WRITER, BusyError, aside
from games import metrics
from games.errors import DATABASE_AWAY, DamagedGameError, UnavailableError
from games.reasons import Reason
from games.runtime import POLL_SECONDS, runtime
from games.selectors.states import Snapshot
from games.services.play import Turn, may_end_its_game, play_turns

logger = logging.getLogger(__name__)

MOST_QUEUED = 10_000
_LARGEST_BATCH = 250
# Ending a game costs as much as a hundred moves, so endings wait in a line of their own.
_ENDINGS_A_BATCH = 3
# A commit costs far more than a move, so in a crowd it pays to wait a moment for more.
_WAIT_FOR_EACH, _LONGEST_WAIT = 0.001, 0.01

_Outcome: TypeAlias = Snapshot | Exception
_AnyFuture: TypeAlias = Future[Snapshot] | asyncio.Future[Snapshot]
_Waiting: TypeAlias = tuple[Turn, _AnyFuture]
_queue: queue.SimpleQueue[_Waiting] = queue.SimpleQueue()
_endings: deque[_Waiting] = deque()
_starting = threading.Lock()


def play(turn: Turn) -> Snapshot:
    """Returns once the move is on disk, or raises the reason that it is not."""
    future: Future[Snapshot] = Future()
    _submit(turn, future)
    with aside():
        return future.result()


async def play_async(turn: Turn) -> Snapshot:
    future: asyncio.Future[Snapshot] = asyncio.get_running_loop().create_future()
    _submit(turn, future)
    return await future


def commit(turns: list[Turn]) -> list[_Outcome]:
    try:
        return play_turns(turns)
    except DATABASE_AWAY as error:
        logger.warning("Could not commit %d moves: %s", len(turns), error)
        connection.close()
    except Exception as error:
        if len(turns) > 1:  # one damaged game must not fail the others
            return [outcome for turn in turns for outcome in commit([turn])]
        if isinstance(error, DamagedGameError):
            return [error]
        logger.exception("Could not commit a move")
    return [UnavailableError(Reason.MOVE_NOT_SAVED) for _ in turns]


def _submit(turn: Turn, future: _AnyFuture) -> None:
    with _starting:
        _start()
    if runtime.stopping.is_set():
        raise UnavailableError(Reason.MOVE_NOT_SAVED)
    if _queue.qsize() + len(_endings) >= MOST_QUEUED:
        raise BusyError
    _queue.put((turn, future))


@cache
def _start() -> None:
    runtime.start(MOVE_WRITER, _run)


def _next_batch() -> list[_Waiting]:
    arrived = []
    with contextlib.suppress(queue.Empty):
        arrived.append(_queue.get(block=not _endings, timeout=POLL_SECONDS))
        while len(arrived) < _LARGEST_BATCH:
            arrived.append(_queue.get_nowait())
    batch: list[_Waiting] = []
    for waiting in arrived:
        (_endings if may_end_its_game(waiting[0]) else batch).append(waiting)
    return batch + [_endings.popleft() for _ in range(min(len(_endings), _ENDINGS_A_BATCH))]


def _run() -> None:
    while not (runtime.stopping.is_set() and _queue.empty() and not _endings):
        if not (batch := _next_batch()):
            continue
        with metrics.commit_seconds.time():
            outcomes = commit([turn for turn, _ in batch])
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
        if len(batch) > 1 and _queue.qsize() < _LARGEST_BATCH:
            time.sleep(min(len(batch) * _WAIT_FOR_EACH, _LONGEST_WAIT))


def _resolve_futures(answers: list[tuple[_AnyFuture, _Outcome]]) -> None:
    for future, outcome in answers:
        if future.cancelled():
            continue
        if isinstance(outcome, Exception):
            future.set_exception(outcome)
        else:
            future.set_result(outcome)
