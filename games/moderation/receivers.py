from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from games.models import Game
from games.moderation.services import reports
from games.play.signals import games_ended, guest_merged


@receiver(games_ended)
def flag_inhuman_wins(games: list[Game], **_: Any) -> None:
    for game in games:
        reports.check_pace(game)


@receiver(guest_merged)
def move_the_guests_rulings(guest: Player, account: Player, **_: Any) -> None:
    guest.rulings.update(player=account)
