"""Answers that are the same for everyone, computed once however many ask."""

import threading
from collections.abc import Callable, Hashable
from math import inf
from time import monotonic
from typing import Generic, NamedTuple, TypeVar

from games.common.waiting import SingleFlight

T = TypeVar("T")

_MOST_WAITING = 60  # each holds one of the gate's 100 threads


class _Kept(NamedTuple, Generic[T]):
    answer: T
    version: Hashable
    expires: float


class SharedAnswers(Generic[T]):
    """Keeps the latest few in this process. Callers must not change an answer."""

    def __init__(self, most_kept: int) -> None:
        self._most_kept = most_kept
        self._kept: dict[Hashable, _Kept[T]] = {}
        self._flight: SingleFlight[T] = SingleFlight(_MOST_WAITING)
        self._lock = threading.Lock()

    def get(
        self, key: Hashable, work: Callable[[], T], version: Hashable = None, seconds: float = inf
    ) -> T:
        """An answer is kept for that many seconds, or until its key has another version."""
        kept = self._kept.get(key)
        if kept and kept.version == version and monotonic() < kept.expires:
            return kept.answer
        return self._flight.run((key, version), lambda: self._keep(key, work(), version, seconds))

    def drop_expired(self) -> None:
        with self._lock:
            now = monotonic()
            self._kept = {key: kept for key, kept in self._kept.items() if now < kept.expires}

    def _keep(self, key: Hashable, answer: T, version: Hashable, seconds: float) -> T:
        with self._lock:
            now = monotonic()
            others = [(k, old) for k, old in self._kept.items() if k != key and now < old.expires]
            latest = [*others, (key, _Kept(answer, version, now + seconds))]
            self._kept = dict(latest[-self._most_kept :])
        return answer
