from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import Player
from games.clubs.services.clubs import transfer_clubs


@receiver(pre_delete, sender=Player)
def transfer_the_players_clubs(instance: Player, **_: Any) -> None:
    if not instance.is_guest:
        transfer_clubs(instance)
