"""Following, blocking and invitations."""

from django.db import transaction

from accounts.models import Player
from games.common.errors import ForbiddenError
from games.common.rates import Rate
from games.models import Notification, Relation
from games.models.social import MOST_RELATIONS
from games.social.queries import is_blocked
from games.social.reasons import SocialReason
from games.social.services import notifications

_invitations = Rate("invitations", 60, 3600, SocialReason.MANY_INVITATIONS)


@transaction.atomic
def relate(player: Player, other: Player, kind: Relation.Kind) -> None:
    """Following and blocking replace each other. A block also ends the other's follow."""
    _require_two_accounts(player, other)
    if player.relations.filter(kind=kind).exclude(other=other).count() >= MOST_RELATIONS:
        raise ForbiddenError(SocialReason.TOO_MANY_RELATIONS, most=MOST_RELATIONS)
    if kind == Relation.Kind.BLOCK:
        unrelate(other, player, Relation.Kind.FOLLOW)
        notifications.withdraw(player.pk, actor=other)
    elif is_blocked(player.pk, by=other.pk):
        raise ForbiddenError(SocialReason.CANNOT_FOLLOW)
    Relation.objects.update_or_create(player=player, other=other, defaults={"kind": kind})


def unrelate(player: Player, other: Player, kind: Relation.Kind) -> None:
    player.relations.filter(other=other, kind=kind).delete()


@transaction.atomic
def invite(sender: Player, invitee: Player, kind: Notification.Kind, path: str) -> None:
    _require_two_accounts(sender, invitee)
    _invitations.spend(sender.pk)
    notifications.notify_from(sender, invitee.pk, kind, path)


def _require_two_accounts(player: Player, other: Player) -> None:
    if player.is_guest:
        raise ForbiddenError(SocialReason.GUEST_FRIENDS)
    if player == other:
        raise ForbiddenError(SocialReason.NOT_YOURSELF)
