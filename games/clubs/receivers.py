from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import player_leaving
from games.clubs.services.clubs import transfer_clubs


@receiver(player_leaving)
def transfer_the_players_clubs(player: Player, **_: Any) -> None:
    """Beforehand, since a club that has no other member takes many transactions to delete."""
    transfer_clubs(player)


@receiver(pre_delete, sender=Player)
def transfer_any_club_left(instance: Player, **_: Any) -> None:
    if not instance.is_guest:
        transfer_clubs(instance)
