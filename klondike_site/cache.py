"""The cache that holds rate-limit counters for all processes."""

from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

_SECONDS_TO_SKIP = 10  # a hung Redis costs each call its time-out, and one login makes many


class SharedCache(RedisCache):
    """While Redis is away each process counts by itself, so that play goes on and limits hold."""

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self._own = LocMemCache("without redis", {"OPTIONS": {"MAX_ENTRIES": 100_000}})
        # Each thread has a cache object of its own. This key in memory is shared by them all.
        self._away = f"away:{hash(server)}"

    def add(self, *args: Any, **kwargs: Any) -> Any:
        return self._call("add", *args, **kwargs)

    def get(self, *args: Any, **kwargs: Any) -> Any:
        return self._call("get", *args, **kwargs)

    def set(self, *args: Any, **kwargs: Any) -> Any:
        return self._call("set", *args, **kwargs)

    def incr(self, *args: Any, **kwargs: Any) -> Any:
        return self._call("incr", *args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> Any:
        return self._call("delete", *args, **kwargs)

    def _call(self, name: str, *args: Any, **kwargs: Any) -> Any:
        if self._away not in self._own:
            try:
                return getattr(super(), name)(*args, **kwargs)
            except RedisError:
                self._own.set(self._away, True, _SECONDS_TO_SKIP)
        return getattr(self._own, name)(*args, **kwargs)
