import json
import secrets

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.core.exceptions import ValidationError
from django.db import connection, transaction
from django.utils.translation import gettext as _
from knox.models import AuthToken

from accounts.models import Player
from accounts.naming import lock_names
from accounts.signals import player_leaving

LARGEST_PREFERENCES = 2000


def create_guest() -> Player:
    guest = Player(username=f"guest-{secrets.token_hex(7)}", is_guest=True)
    guest.password = UNUSABLE_PASSWORD_PREFIX + secrets.token_hex(20)
    guest.last_login = guest.date_joined
    guest.save()
    return guest


def lock_player(player: Player) -> None:
    """Serialises one player's simultaneous requests, until the transaction ends."""
    if connection.features.has_select_for_update:  # SQLite runs one transaction at a time anyway
        Player.objects.select_for_update(no_key=True).filter(pk=player.pk).exists()


def delete_player(player: Player) -> None:
    """Raises ValidationError for the last superuser."""
    if player.is_superuser:
        _step_down(player)
    player_leaving.send(Player, player=player)
    player.delete()


def issue_token(player: Player) -> str:
    """A new API token. Only its hash is stored, so this is the one chance to read it."""
    _, token = AuthToken.objects.create(player)
    return str(token)


@transaction.atomic
def change_preferences(player: Player, changes: object) -> None:
    """Merges the changes in. The server only stores them; the browser interprets them."""
    if not isinstance(changes, dict):
        raise ValueError("not an object")
    stored = Player.objects.select_for_update().filter(pk=player.pk)
    merged = stored.get().preferences | changes
    stored_text = json.dumps(merged, allow_nan=False, ensure_ascii=False)
    if len(stored_text.encode()) > LARGEST_PREFERENCES or "\\u0000" in stored_text:
        raise ValueError("too large, or not text that every database can hold")
    stored.update(preferences=merged)


def is_last_superuser(player: Player) -> bool:
    able = Player.objects.filter(is_superuser=True, is_staff=True, is_active=True)
    return player.is_superuser and list(able.values_list("pk", flat=True)[:2]) == [player.pk]


@transaction.atomic
def _step_down(player: Player) -> None:
    """A site keeps at least one superuser who can open the admin."""
    lock_names()  # or the last two could leave at once
    if is_last_superuser(player):
        raise ValidationError(
            _("You are this site’s only superuser. Make another before you delete this account.")
        )
    Player.objects.filter(pk=player.pk).update(is_superuser=False)
