from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import Player
from games.clubs.services.clubs import hand_on_clubs


@receiver(pre_delete, sender=Player)
def hand_on_the_players_clubs(instance: Player, **_: Any) -> None:
    if not instance.is_guest:
        hand_on_clubs(instance)
