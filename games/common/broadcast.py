"""Tells open sockets that something they show has changed.

A notice names a topic, such as a game or a board, and carries no data: whoever gets one reads the
database afresh. So notices can be merged, and the next one makes up for any that is lost.

Within a process this calls the listeners directly, because Channels' in-memory layer scans every
channel on each message, and silently drops a backlog. With `REDIS_URL` set, other processes hear
through bridge.py. A move is acknowledged whether or not Redis is up.
"""

import threading
from collections.abc import Callable, Collection
from functools import cache
from typing import Any, TypeAlias

from channels.layers import get_channel_layer
from django.db import transaction

from games.common.bridge import EVERYTHING, Bridge

Listener: TypeAlias = Callable[[], object]

_listeners: dict[str, set[Listener]] = {}
_lock = threading.Lock()
_login_notices = 0

ACCESS_TOPIC = "access"  # who may use the site has changed


def game_topic(public_id: str) -> str:
    return f"game:{public_id}"


def player_topic(player_id: object) -> str:
    """The player's account or logins have changed."""
    return f"player:{player_id}"


def stream_topic(player_id: int) -> str:
    """Something that the player's own socket, /ws/me/, shows has changed."""
    return f"stream:{player_id}"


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
    """Call it after the commit, and not from an event loop."""
    global _login_notices
    if topic.startswith("player:"):
        with _lock:
            _login_notices += 1
    _deliver([topic], skip)
    if link := bridge():
        link.send(topic)


def publish_on_commit(topic: str, skip: Listener | None = None) -> None:
    transaction.on_commit(lambda: publish(topic, skip=skip))


def login_mark() -> object:
    """Two marks are equal only if no player's topic can have had a notice between them."""
    return object() if bridge() else _login_notices


@cache
def bridge() -> Bridge | None:
    """The link to other processes, if a channel layer is configured."""
    layer: Any = get_channel_layer()
    return Bridge(layer, _deliver) if layer else None


def _deliver(topics: Collection[str], skip: Listener | None = None) -> None:
    with _lock:
        names = _listeners if EVERYTHING in topics else topics
        listeners = [
            each for name in names for each in _listeners.get(name, ()) if each is not skip
        ]
    for listener in listeners:
        listener()
