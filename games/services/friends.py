"""Following, blocking and invitations."""

from django.db import transaction
from django.urls import reverse

from accounts.models import Player
from games import rates
from games.errors import ForbiddenError
from games.models import Game, Notification, Race, Relation
from games.models.social import MOST_RELATIONS
from games.reasons import Reason
from games.selectors.friends import is_blocked
from games.services import notifications
from games.services.races.rooms import require_lobby
from games.services.races.seats import seat_of


@transaction.atomic
def relate(player: Player, other: Player, kind: Relation.Kind) -> None:
    """Following and blocking replace each other. A block also ends the other's follow."""
    _require_two_accounts(player, other)
    if player.relations.filter(kind=kind).exclude(other=other).count() >= MOST_RELATIONS:
        raise ForbiddenError(Reason.TOO_MANY_RELATIONS, most=MOST_RELATIONS)
    if kind == Relation.Kind.BLOCK:
        unrelate(other, player, Relation.Kind.FOLLOW)
        notifications.withdraw(player.pk, actor=other)
    elif is_blocked(player.pk, by=other.pk):
        raise ForbiddenError(Reason.CANNOT_FOLLOW)
    Relation.objects.update_or_create(player=player, other=other, defaults={"kind": kind})


def unrelate(player: Player, other: Player, kind: Relation.Kind) -> None:
    player.relations.filter(other=other, kind=kind).delete()


def invite_to_room(sender: Player, guest: Player, race: Race) -> None:
    seat_of(race, sender)
    require_lobby(race)
    _invite(sender, guest, Notification.Kind.ROOM_INVITATION, reverse("race", args=[race.code]))


def invite_to_challenge(sender: Player, guest: Player, game: Game) -> None:
    if not game.is_public or not game.moves:
        raise ForbiddenError(Reason.NOT_A_RECORDING)
    path = reverse("challenge", args=[game.public_id])
    _invite(sender, guest, Notification.Kind.CHALLENGE_INVITATION, path)


@transaction.atomic
def _invite(sender: Player, guest: Player, kind: Notification.Kind, path: str) -> None:
    _require_two_accounts(sender, guest)
    rates.invitations.spend(sender.pk)
    notifications.notify_from(sender, guest.pk, kind, path)


def _require_two_accounts(player: Player, other: Player) -> None:
    if player.is_guest:
        raise ForbiddenError(Reason.GUEST_FRIENDS)
    if player == other:
        raise ForbiddenError(Reason.NOT_YOURSELF)
