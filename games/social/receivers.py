from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import guest_logging_in
from games.social.services import notifications


@receiver(guest_logging_in)
def move_the_guests_notifications(guest: Player, account: Player, **_: Any) -> None:
    notifications.move_to_account(guest, account)
