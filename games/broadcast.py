"""Tells open sockets that something they show has changed.

A notice carries no data: whoever gets one reads the database afresh. So notices can be merged,
and a lost one costs nothing that the next will not repair.
"""

import threading
from collections.abc import Callable, Collection
from functools import cache
from typing import TypeAlias

from django.conf import settings

from games.relay import EVERYTHING, Relay

Listener: TypeAlias = Callable[[], object]

_listeners: dict[str, set[Listener]] = {}
_lock = threading.Lock()


def game_topic(public_id: str) -> str:
    return f"game:{public_id}"


def player_topic(player_id: object) -> str:
    """The player's account or logins have changed."""
    return f"player:{player_id}"


def stream_topic(player_id: int) -> str:
    """News for the player."""
    return f"stream:{player_id}"


def race_topic(race_id: int) -> str:
    return f"race:{race_id}"


def board_topic(key: str) -> str:
    return f"board:{key}"


def subscribe(topic: str, listener: Listener) -> None:
    """The listener is called from any thread, and must not block."""
    with _lock:
        _listeners.setdefault(topic, set()).add(listener)


def unsubscribe(topic: str, listener: Listener) -> None:
    with _lock:
        _listeners[topic].discard(listener)
        if not _listeners[topic]:
            del _listeners[topic]


def publish(topic: str, skip: Listener | None = None) -> None:
    _deliver([topic], skip)
    if other_processes := relay():
        other_processes.send(topic)


@cache
def relay() -> Relay | None:
    """The link to other processes, if there may be any. It listens from its first use."""
    return (
        Relay(settings.REDIS_URL, settings.REDIS_PREFIX, _deliver) if settings.REDIS_URL else None
    )


def _deliver(topics: Collection[str], skip: Listener | None = None) -> None:
    with _lock:
        names = _listeners if EVERYTHING in topics else topics
        listeners = [
            each for name in names for each in _listeners.get(name, ()) if each is not skip
        ]
    for listener in listeners:
        listener()
