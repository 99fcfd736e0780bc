from django.db.models import QuerySet
from django.db.models.functions import Lower

from accounts.models import Player
from accounts.prepared import rows
from games.models import Entrant, Notification, Relation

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


def winners_behind(notification: Notification, most: int) -> list[Entrant]:
    """Of the event that it links to. Names are not stored with it, since they can be taken away."""
    code = notification.path.strip("/").split("/")[-1]
    winners = Entrant.objects.filter(event__code=code, is_winner=True)
    winners = winners.exclude(player__is_active=False)
    return list(winners.select_related("player").order_by("pk")[:most])


def related_to(player: Player, kind: Relation.Kind) -> QuerySet[Player]:
    others = player.relations.filter(kind=kind).values("other")
    return Player.objects.filter(pk__in=others, is_active=True).order_by(Lower("username"))


def is_blocked(player_id: int, by: int | None) -> bool:
    return Relation.objects.filter(player=by, other=player_id, kind=Relation.Kind.BLOCK).exists()
