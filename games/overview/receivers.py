from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import player_leaving
from games.common.batches import delete_in_batches
from games.models.game import ExportEntry


@receiver(player_leaving)
def delete_the_players_export(player: Player, **_: Any) -> None:
    delete_in_batches(ExportEntry.objects.filter(player=player), most=1000)
