"""How many ready-made deals to find: a few at first, and more as they are used."""

import threading
from collections import Counter
from collections.abc import Hashable, Mapping
from typing import Generic, TypeVar

Sort = TypeVar("Sort", bound=Hashable)

GROWTH = 4  # deals found for each one that is asked for, until the stock is full


class Orders(Generic[Sort]):
    """The deals that this process has yet to find. A restart forgets them, but not the stock."""

    def __init__(self) -> None:
        self._owed: Counter[Sort] = Counter()
        self._lock = threading.Lock()

    def asked_for(self, sort: Sort, count: int = 1) -> None:
        """Whether or not any were in stock."""
        with self._lock:
            self._owed[sort] += GROWTH * count

    def found(self, sort: Sort) -> None:
        with self._lock:
            self._owed -= Counter([sort])

    def shortages(
        self, have: Counter[Sort], least: Mapping[Sort, int], most: Mapping[Sort, int]
    ) -> Counter[Sort]:
        """What is owed, or needed to reach `least`. Orders that would pass `most` are dropped."""
        room = Counter(most) - have
        with self._lock:
            self._owed &= room
            return (self._owed | (Counter(least) - have)) & room
