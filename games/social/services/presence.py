"""Which accounts are here: those with a page of the site in view, which holds /ws/me/ open.

Each process renews its own visitors in the shared cache, all in one call, so presence costs no
database write. An entry is left to expire, which covers the gap between two pages and a process
that dies. Only those who follow each other are shown it.
"""

import threading
from collections import Counter

from django.core.cache import cache
from django.db.models import QuerySet

from accounts.models import Player
from games.common.background import Chore
from games.models import Relation
from games.social.queries import related_to

_SECONDS_BETWEEN_RENEWALS, _SECONDS_KEPT = 15, 35

_open_pages: Counter[int] = Counter()  # by player id
_lock = threading.Lock()


def page_opened(player_id: int) -> None:
    """It does not block."""
    with _lock:
        _open_pages[player_id] += 1
    renewer.wake()


def page_closed(player_id: int) -> None:
    with _lock:
        _open_pages[player_id] -= 1
        if not _open_pages[player_id]:
            del _open_pages[player_id]


def renew() -> None:
    with _lock:
        player_ids = list(_open_pages)
    if player_ids:
        cache.set_many(dict.fromkeys(map(_key, player_ids), True), _SECONDS_KEPT)


renewer = Chore("presence renewer", renew, _SECONDS_BETWEEN_RENEWALS, pause=3)


def friends_here(player: Player) -> QuerySet[Player]:
    """By name. A block ends the follow in both directions, and so hides each from the other."""
    followers = Relation.objects.filter(other=player, kind=Relation.Kind.FOLLOW).values("player")
    friends = related_to(player, Relation.Kind.FOLLOW).filter(pk__in=followers)
    keys = {_key(pk): pk for pk in friends.order_by().values_list("pk", flat=True)}
    return friends.filter(pk__in=[keys[key] for key in cache.get_many(keys)])


def _key(player_id: int) -> str:
    return f"here:{player_id}"
