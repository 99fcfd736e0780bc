"""The cache that holds rate-limit counters, and who is here, for all processes.

Django's Redis cache raises during an outage, when rate limits must still hold and play go on. This
one falls back to the process's memory, and skips Redis for 10 s after a failure.
"""

from functools import partialmethod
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

    def _call_with_fallback(self, name: str, *args: Any, **kwargs: Any) -> Any:
        if self._outage_key not in self._fallback:
            try:
                return getattr(super(), name)(*args, **kwargs)
            except RedisError:
                self._fallback.set(self._outage_key, True, _SECONDS_TO_SKIP)
        return getattr(self._fallback, name)(*args, **kwargs)

    add = partialmethod(_call_with_fallback, "add")
    get = partialmethod(_call_with_fallback, "get")
    set = partialmethod(_call_with_fallback, "set")
    get_many = partialmethod(_call_with_fallback, "get_many")
    set_many = partialmethod(_call_with_fallback, "set_many")
    incr = partialmethod(_call_with_fallback, "incr")
    delete = partialmethod(_call_with_fallback, "delete")
