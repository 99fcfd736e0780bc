"""The cache that holds rate-limit counters for all processes.

Django's Redis cache raises during an outage, when rate limits must still hold and play go on. This
one falls back to the process's memory, and skips Redis for 10 s after a failure.
"""

from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

_SECONDS_TO_SKIP = 10  # a hung Redis costs each call its time-out, and one login makes many


class SharedCache(RedisCache):
    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self._fallback = LocMemCache("without redis", {"OPTIONS": {"MAX_ENTRIES": 100_000}})
        # Each thread has a cache object of its own. This key in memory is shared by them all.
        self._outage_key = f"away:{hash(server)}"

    def add(self, *args: Any, **kwargs: Any) -> Any:
        return self._call_with_fallback("add", *args, **kwargs)

    def get(self, *args: Any, **kwargs: Any) -> Any:
        return self._call_with_fallback("get", *args, **kwargs)

    def set(self, *args: Any, **kwargs: Any) -> Any:
        return self._call_with_fallback("set", *args, **kwargs)

    def incr(self, *args: Any, **kwargs: Any) -> Any:
        return self._call_with_fallback("incr", *args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> Any:
        return self._call_with_fallback("delete", *args, **kwargs)

    def _call_with_fallback(self, name: str, *args: Any, **kwargs: Any) -> Any:
        if self._outage_key not in self._fallback:
            try:
                return getattr(super(), name)(*args, **kwargs)
            except RedisError:
                self._fallback.set(self._outage_key, True, _SECONDS_TO_SKIP)
        return getattr(self._fallback, name)(*args, **kwargs)
