"""One thread commits all waiting moves together, so that they share one wait for the disk."""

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
from games.errors import DATABASE_AWAY, UnavailableError
from games.reasons import Reason
from games.selectors.states import Snapshot
from games.services.play import Turn, play_turns

logger = logging.getLogger(__name__)

_LARGEST_BATCH = 250
# A commit costs far more than a move, so in a crowd it pays to wait a moment for more.
_WAIT_FOR_EACH, _LONGEST_WAIT = 0.001, 0.01

_Outcome: TypeAlias = Snapshot | Exception
_Promise: TypeAlias = Future[Snapshot] | asyncio.Future[Snapshot]
_queue: queue.SimpleQueue[tuple[Turn, _Promise]] = queue.SimpleQueue()
_starting = threading.Lock()


def play(turn: Turn) -> Snapshot:
    """Returns once the move is on disk, or raises the reason that it is not."""
    promise: Future[Snapshot] = Future()
    _submit(turn, promise)
    return promise.result()


async def play_async(turn: Turn) -> Snapshot:
    promise: asyncio.Future[Snapshot] = asyncio.get_running_loop().create_future()
    _submit(turn, promise)
    return await promise


def commit(turns: list[Turn]) -> list[_Outcome]:
    try:
        return play_turns(turns)
    except DATABASE_AWAY as error:
        logger.warning("Could not commit %d moves: %s", len(turns), error)
        connection.close()
    except Exception:
        if len(turns) > 1:  # some one game is damaged, and must not hold up the others
            return [outcome for turn in turns for outcome in commit([turn])]
        logger.exception("Could not commit a move")
    return [UnavailableError(Reason.MOVE_NOT_SAVED) for _ in turns]


def _submit(turn: Turn, promise: _Promise) -> None:
    with _starting:
        _start()
    _queue.put((turn, promise))


@cache
def _start() -> None:
    threading.Thread(target=_run, name="move writer", daemon=True).start()


def _run() -> None:
    while True:
        batch = [_queue.get()]
        while len(batch) < _LARGEST_BATCH and not _queue.empty():
            batch.append(_queue.get())
        with metrics.commit_seconds.time():
            outcomes = commit([turn for turn, _ in batch])
        refused = sum(isinstance(outcome, Exception) for outcome in outcomes)
        metrics.moves.labels("refused").inc(refused)
        metrics.moves.labels("acknowledged").inc(len(batch) - refused)

        by_loop = defaultdict(list)
        for (_, promise), outcome in zip(batch, outcomes, strict=True):
            loop = promise.get_loop() if isinstance(promise, asyncio.Future) else None
            by_loop[loop].append((promise, outcome))
        for loop, answers in by_loop.items():
            if loop:
                loop.call_soon_threadsafe(_keep, answers)  # one wake-up for the whole batch
            else:
                _keep(answers)
        if len(batch) > 1 and _queue.qsize() < _LARGEST_BATCH:
            time.sleep(min(len(batch) * _WAIT_FOR_EACH, _LONGEST_WAIT))


def _keep(answers: list[tuple[_Promise, _Outcome]]) -> None:
    for promise, outcome in answers:
        if promise.cancelled():
            continue
        if isinstance(outcome, Exception):
            promise.set_exception(outcome)
        else:
            promise.set_result(outcome)
