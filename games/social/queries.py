from django.db.models import QuerySet
from django.db.models.functions import Lower

from accounts.models import Player
from accounts.prepared import rows
from games.models import Notification, Relation

_MOST_COUNTED = 99
# Raw SQL, since every page asks.
_UNREAD = f"""
    SELECT id FROM {Notification._meta.db_table} WHERE player_id = %s AND NOT is_read
    LIMIT {_MOST_COUNTED}
"""


def notifications_of(player: Player) -> QuerySet[Notification]:
    return player.notifications.select_related("actor").order_by("-pk")


def unread_count(player_id: int) -> int:
    return len(rows(_UNREAD, player_id))


def latest_unread(player_id: int) -> Notification | None:
    return Notification.objects.filter(player=player_id, is_read=False).last()


def related_to(player: Player, kind: Relation.Kind) -> QuerySet[Player]:
    others = player.relations.filter(kind=kind).values("other")
    return Player.objects.filter(pk__in=others, is_active=True).order_by(Lower("username"))


def is_blocked(player_id: int, by: int | None) -> bool:
    return Relation.objects.filter(player=by, other=player_id, kind=Relation.Kind.BLOCK).exists()
