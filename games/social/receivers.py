from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import guest_logging_in, player_leaving
from games.common.batches import delete_in_batches
from games.models import Relation
from games.social.services import notifications


@receiver(guest_logging_in)
def move_the_guests_notifications(guest: Player, account: Player, **_: Any) -> None:
    notifications.move_to_account(guest, account)


@receiver(player_leaving)
def drop_the_players_followers(player: Player, **_: Any) -> None:
    delete_in_batches(Relation.objects.filter(other=player), most=1000)
