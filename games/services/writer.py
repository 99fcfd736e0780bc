"""One thread commits all waiting moves together, so that they share one fsync (group commit)."""

import asyncio
import logging
import queue
import threading
import time
from collections import defaultdict
from concurrent.futures import Future
from functools import cache
from typing import TypeAlias

from django.db import connection

from games import metrics
from games.errors import DATABASE_AWAY, DamagedGameError, UnavailableError
from games.reasons import Reason
from games.runtime import POLL_SECONDS, runtime
from games.selectors.states import Snapshot
from games.services.play import Turn, play_turns

logger = logging.getLogger(__name__)

_LARGEST_BATCH = 250
# A commit costs far more than a move, so in a crowd it pays to wait a moment for more.
_WAIT_FOR_EACH, _LONGEST_WAIT = 0.001, 0.01

_Outcome: TypeAlias = Snapshot | Exception
_AnyFuture: TypeAlias = Future[Snapshot] | asyncio.Future[Snapshot]
_queue: queue.SimpleQueue[tuple[Turn, _AnyFuture]] = queue.SimpleQueue()
_starting = threading.Lock()


def play(turn: Turn) -> Snapshot:
    """Returns once the move is on disk, or raises the reason that it is not."""
    future: Future[Snapshot] = Future()
    _submit(turn, future)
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
    _queue.put((turn, future))


@cache
def _start() -> None:
    runtime.start("move writer", _run)


def _run() -> None:
    while not (runtime.stopping.is_set() and _queue.empty()):
        try:
            batch = [_queue.get(timeout=POLL_SECONDS)]
        except queue.Empty:
            continue
        while len(batch) < _LARGEST_BATCH and not _queue.empty():
            batch.append(_queue.get())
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
