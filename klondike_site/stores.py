"""Settings for the database and the cache."""

from pathlib import Path
from typing import Any

from klondike_site import environment as env


def database(data_dir: Path) -> dict[str, Any]:
    postgres = env.setting(
        "DATABASE_URL", env.postgres, None, "like postgres://user:password@host/name"
    )
    if postgres:
        pool = {"min_size": 2, "max_size": 20, "timeout": 5, "reconnect_timeout": 5}
        options = {"pool": pool, "connect_timeout": 5, **postgres.get("OPTIONS", {})}
        return {**postgres, "CONN_HEALTH_CHECKS": True, "OPTIONS": options}
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data_dir / "klondike.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # FULL, because an acknowledged move must outlive a power cut.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            # SQLite has no row locks: taking the write lock up front stands in for them.
            "transaction_mode": "IMMEDIATE",
            "timeout": 5,
        },
    }


def cache(redis_url: str, prefix: str) -> dict[str, Any]:
    if redis_url:
        return {
            "BACKEND": "klondike_site.cache.SharedCache",
            "LOCATION": redis_url,
            "KEY_PREFIX": prefix,
            "OPTIONS": {"socket_timeout": 1, "socket_connect_timeout": 1},
        }
    return {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},  # it holds the rate counts, which must not be culled
    }
