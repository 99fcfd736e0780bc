"""Ways to wait for another thread. Other requests are served meanwhile."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Generic, TypeVar

from admission.gate import WaitingRoom, aside

T = TypeVar("T")


def wait_for(event: threading.Event, seconds: float) -> None:
    with aside():
        event.wait(seconds)


def acquire(lock: threading.Lock, seconds: float) -> bool:
    with aside():
        return lock.acquire(timeout=seconds)


class SingleFlight(Generic[T]):
    """Of simultaneous callers with one key, the first does the work and the rest share its outcome.
    Each waiting caller holds a thread, so any beyond `most_waiting` are refused as busy."""

    def __init__(self, most_waiting: int) -> None:
        self._running: dict[Hashable, Future[T]] = {}
        self._waiting_room = WaitingRoom(most_waiting, retry_after=2)

    def run(self, key: Hashable, work: Callable[[], T]) -> T:
        mine: Future[T] = Future()
        if (first := self._running.setdefault(key, mine)) is not mine:
            with self._waiting_room.aside():
                return first.result()
        try:
            mine.set_result(work())
        except Exception as error:
            mine.set_exception(error)
        finally:
            del self._running[key]
        return mine.result()
