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

INVITATION_KINDS = (Notification.Kind.ROOM_INVITATION, Notification.Kind.CHALLENGE_INVITATION)
_invitations = Rate("invitations", 60, 3600, SocialReason.MANY_INVITATIONS)


@transaction.atomic
def relate(player: Player, other: Player, kind: Relation.Kind) -> None:
    """A block ends a follow or an invitation in either direction. Only `unrelate` lifts it."""
    _require_two_accounts(player, other)
    if player.relations.filter(kind=kind).exclude(other=other).count() >= MOST_RELATIONS:
        raise ForbiddenError(SocialReason.TOO_MANY_RELATIONS, most=MOST_RELATIONS)
    if kind == Relation.Kind.BLOCK:
        unrelate(other, player, Relation.Kind.FOLLOW)
        notifications.withdraw(player=player.pk, actor=other)
        notifications.withdraw(player=other.pk, actor=player, kind__in=INVITATION_KINDS)
    else:
        _require_no_block(player, other, SocialReason.CANNOT_FOLLOW)
    Relation.objects.update_or_create(player=player, other=other, defaults={"kind": kind})


def unrelate(player: Player, other: Player, kind: Relation.Kind) -> None:
    player.relations.filter(other=other, kind=kind).delete()


@transaction.atomic
def invite(sender: Player, invitee: Player, kind: Notification.Kind, path: str) -> None:
    """Unless it raises, the invitee then has the invitation, once, new and unread."""
    _require_two_accounts(sender, invitee)
    if invitee.is_bot:
        raise ForbiddenError(SocialReason.INVITED_A_BOT, name=invitee.username)
    _invitations.spend(sender.pk)
    _require_no_block(sender, invitee, SocialReason.CANNOT_INVITE)
    invitee.notifications.filter(kind=kind, path=path, actor=sender).delete()
    notifications.notify_from(sender, invitee.pk, kind, path)


def _require_no_block(player: Player, other: Player, refusal: SocialReason) -> None:
    """A player is told of their own block. For the other's they get `refusal`, which gives no
    reason."""
    if is_blocked(other.pk, by=player.pk):
        raise ForbiddenError(SocialReason.UNBLOCK_FIRST, name=other.username)
    if is_blocked(player.pk, by=other.pk):
        raise ForbiddenError(refusal)


def _require_two_accounts(player: Player, other: Player) -> None:
    if player.is_guest:
        raise ForbiddenError(SocialReason.GUEST_FRIENDS)
    if player == other:
        raise ForbiddenError(SocialReason.NOT_YOURSELF)
