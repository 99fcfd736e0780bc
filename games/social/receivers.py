from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import ban_changed, guest_logging_in, player_leaving
from games.common.batches import delete_in_batches
from games.models import Notification, Relation
from games.social.services import friends, notifications

# These ask for an answer, which nobody can give to a player who has gone.
_REQUESTS = (*friends.INVITATION_KINDS, Notification.Kind.JOIN_REQUEST)


@receiver(guest_logging_in)
def move_the_guests_notifications(guest: Player, account: Player, **_: Any) -> None:
    notifications.move_to_account(guest, account)


@receiver(player_leaving)
def drop_the_players_followers(player: Player, **_: Any) -> None:
    delete_in_batches(Relation.objects.filter(other=player), most=1000)


@receiver(player_leaving)
def withdraw_the_players_requests(player: Player, **_: Any) -> None:
    notifications.withdraw(actor=player, kind__in=_REQUESTS)


@receiver(ban_changed)
def withdraw_a_banned_players_requests(player: Player, **_: Any) -> None:
    if not player.is_active:
        withdraw_the_players_requests(player)
