from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from knox.models import AuthToken

from accounts.models import Player, Provider
from accounts.signals import guest_logged_in, guest_logging_in, player_leaving
from games.common import broadcast
from games.play.services import clearing, guests, socket_access
from siteconfig.models import Settings


@receiver(guest_logging_in)
def move_the_guests_history(guest: Player, account: Player, **_: Any) -> None:
    guests.move_history(guest, account)


@receiver(guest_logged_in)
def move_the_guests_other_games(guest: Player, account: Player, **_: Any) -> None:
    guests.move_the_rest(guest, account)


@receiver(player_leaving)
def delete_the_players_games(player: Player, **_: Any) -> None:
    clearing.delete_games(player)


@receiver([post_save, post_delete], sender=Player)
def player_changed(instance: Player, created: bool = False, **_: Any) -> None:
    if not created:
        _recheck_sockets(instance.pk)


@receiver(post_save, sender=Settings)
@receiver(post_save, sender=Provider)
def access_changed(**_: Any) -> None:
    transaction.on_commit(socket_access.recheck_sockets_soon)


@receiver(post_delete, sender=AuthToken)
def token_revoked(instance: Any, **_: Any) -> None:
    _recheck_sockets(instance.user_id)


@receiver(post_delete, sender=Session)
def logged_out(instance: Session, **_: Any) -> None:
    _recheck_sockets(instance.get_decoded().get(SESSION_KEY))


def _recheck_sockets(player_id: object) -> None:
    broadcast.publish_on_commit(broadcast.player_topic(player_id))
