"""Saves notifications. Call these in the transaction of the change, so that each is sent once."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import Count, Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import Player
from games.common import broadcast
from games.common.batches import delete_in_batches
from games.models import Notification, Relation
from games.models.social import MOST_NOTIFICATIONS, NOTIFICATION_LIFE

_SINCE_LAST_TRIM = timedelta(hours=1)  # at most, with room for a restart


def inbox_topic(player_id: int) -> str:
    """The player's notifications have changed."""
    return f"inbox:{player_id}"


def notify(player_ids: Sequence[int], kind: Notification.Kind, path: str, **about: object) -> None:
    Notification.objects.bulk_create(
        Notification(player_id=pk, kind=kind, path=path, **about) for pk in player_ids
    )
    for player_id in player_ids:
        announce_inbox(player_id)


def notify_crowd(
    players: QuerySet[Player], kind: Notification.Kind, path: str, **about: object
) -> None:
    """As `notify`, in one INSERT … SELECT. Building 2,000 rows in Python would hold the write lock
    ten times as long."""
    model = Notification(kind=kind, path=path, **about)
    fields = [f for f in model._meta.concrete_fields if f.name not in ("id", "player")]
    values = [field.get_db_prep_save(getattr(model, field.attname), connection) for field in fields]
    select, params = players.values("id").query.sql_with_params()
    insert = f"""
        INSERT INTO {model._meta.db_table} ({", ".join(str(f.column) for f in fields)}, player_id)
        SELECT {"%s, " * len(fields)} id FROM ({select}) players
    """
    with connection.cursor() as cursor:
        cursor.execute(insert, [*values, *params])
    added = Notification.objects.filter(created_at=model.created_at, kind=kind, path=path)
    transaction.on_commit(lambda: _announce_inboxes(added), robust=True)


def _announce_inboxes(added: QuerySet[Notification]) -> None:
    for player_id in added.values_list("player", flat=True):
        broadcast.publish(inbox_topic(player_id))


def notify_from(actor: Player, player_id: int, kind: Notification.Kind, path: str) -> None:
    notify_crowd(open_to(actor, kind, path).filter(pk=player_id), kind, path, actor=actor)


def open_to(actor: Player, kind: Notification.Kind, path: str) -> QuerySet[Player]:
    """Leaves out those who block the actor, or who have yet to read the same notification."""
    blocks = Relation.objects.filter(player=OuterRef("pk"), other=actor, kind=Relation.Kind.BLOCK)
    same = Notification.objects.filter(kind=kind, actor=actor, path=path, is_read=False)
    return Player.objects.exclude(Exists(blocks)).exclude(pk__in=same.values("player"))


def move_to_account(guest: Player, account: Player) -> None:
    """Gives the account a guest's notifications, less any from no actor that it has too. Makes it
    the actor of those that the guest caused, except for players who have blocked it."""
    alike = account.notifications.filter(kind=OuterRef("kind"), path=OuterRef("path"))
    guest.notifications.exclude(Exists(alike), actor=None).update(player=account)
    blockers = Relation.objects.filter(other=account, kind=Relation.Kind.BLOCK).values("player")
    Notification.objects.filter(actor=guest).exclude(player__in=blockers).update(actor=account)


def mark_read(player: Player, through: int | None) -> None:
    unread = player.notifications.filter(is_read=False)
    if (unread.filter(pk__lte=through) if through else unread).update(is_read=True):
        announce_inbox(player.pk)


def withdraw(**matching: object) -> None:
    """For what has stopped being true, such as an invitation to a room that has gone."""
    outdated = Notification.objects.filter(**matching)
    if player_ids := set(outdated.values_list("player", flat=True)):
        outdated.delete()
    for player_id in player_ids:
        announce_inbox(player_id)


def clear_old_notifications() -> None:
    every = Notification.objects.all()
    delete_in_batches(every.filter(created_at__lte=timezone.now() - NOTIFICATION_LIFE), most=500)
    notified = every.filter(created_at__gt=timezone.now() - _SINCE_LAST_TRIM).values("player")
    counts = every.filter(player__in=notified).values_list("player").annotate(count=Count("*"))
    for player_id, _ in list(counts.filter(count__gt=MOST_NOTIFICATIONS)):
        own = every.filter(player=player_id)
        newest = own.order_by("-pk").values_list("pk", flat=True)[:MOST_NOTIFICATIONS]
        delete_in_batches(own.filter(pk__lt=min(newest, default=0)), most=500)


def announce_inbox(player_id: int) -> None:
    broadcast.publish_on_commit(inbox_topic(player_id))
