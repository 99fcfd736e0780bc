"""Choosing a name, and changing it."""

import re
import secrets
from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import spelling
from accounts.models import Name, Player, name_fields, named, names_like, require_free
from accounts.reserved import is_reserved
from accounts.signals import player_renamed
from siteconfig.models import Settings

DAYS_BETWEEN_CHANGES = 30
MOST_FORMER_NAMES = 10  # besides any that an operator has taken away
_PLACEHOLDER = re.compile("Player [0-9]{8}")


def clean_name(typed: str, player: Player | None = None) -> str:
    """The name to store, if the player, or a newcomer, may choose it. Raises ValidationError."""
    spelling.validate(typed)
    name = spelling.tidy(typed)
    require_free(name, player)
    is_recased = player is not None and spelling.loose(name) == spelling.loose(player.username)
    if not is_recased and is_reserved(name):
        raise ValidationError(_("That name is reserved."))
    return name


def lock_names() -> None:
    """Serialises name changes until the commit, since no unique index can catch look-alikes."""
    Settings.objects.select_for_update().only("pk").get_or_create(pk=1)


def next_change(player: Player) -> datetime | None:
    """When the player may change their name, if not now."""
    last: datetime | None = player.names.aggregate(last=Max("chosen_at"))["last"]
    due = last and last + timedelta(days=DAYS_BETWEEN_CHANGES)
    return due if due and due > timezone.now() else None


def rename(player: Player, typed: str) -> None:
    _new_name(player, typed)  # first without the lock, since a process's first check is slow
    with transaction.atomic():
        lock_names()
        _set_username(player, _new_name(player, typed))
        player.names.filter(text=player.username).update(chosen_at=timezone.now())
        former = player.names.filter(is_barred=False).exclude(text=player.username).order_by("-pk")
        oldest = list(former.values_list("pk", flat=True)[MOST_FORMER_NAMES:])
        player.names.filter(pk__in=oldest).delete()


def _new_name(player: Player, typed: str) -> str:
    if spelling.tidy(typed) == player.username:
        raise ValidationError(_("That is your name already."))
    if next_change(player):
        raise ValidationError(_("You have changed your name too recently."))
    name = clean_name(typed, player)
    if barred_names(player, name):
        raise ValidationError(_("The operators have taken that name away."))
    return name


def barred_names(player: Player, like: str) -> list[Name]:
    return names_like(like, player.names.filter(is_barred=True))


def take_name_away(player: Player, name: str) -> None:
    """Bars a name that they have or had, under `lock_names`. If they still have it, they get a
    placeholder, and may choose another at once."""
    if not named(name).exists():  # it is no longer among their former names
        player.names.get_or_create(folded=spelling.folded(name), defaults=name_fields(name))
    player.names.filter(pk__in=[row.pk for row in names_like(name, player.names.all())]).update(
        is_barred=True
    )
    if name == player.username:
        player.names.update(chosen_at=None)
        _set_username(player, _free_placeholder())


def give_name_back(player: Player, name: str) -> None:
    """Needs `lock_names`. If they have chosen another since, they may change back at once."""
    player.names.filter(pk__in=[row.pk for row in barred_names(player, name)]).update(
        is_barred=False
    )
    player.names.update(chosen_at=None)
    if is_placeholder(player.username):
        _set_username(player, name)


def is_placeholder(name: str) -> bool:
    return bool(_PLACEHOLDER.fullmatch(name))


def _free_placeholder() -> str:
    while named(name := f"Player {secrets.randbelow(10**8):08}").exists():
        pass
    return name


def _set_username(player: Player, name: str) -> None:
    player.username = name
    player.save(update_fields=["username"])
    player_renamed.send(Player, player=player)
