"""Bans, and taking names away. A returned sentence is shown to the operator."""

from django.db import transaction
from django.urls import reverse

from accounts import naming, spelling
from accounts.models import Player
from accounts.signals import ban_changed
from games.common.errors import ForbiddenError
from games.models import NameReport, Notification, Ruling
from games.moderation.reasons import ModerationReason
from games.social.services import notifications


@transaction.atomic
def set_banned(player: Player, operator: Player, reason: str, *, banned: bool) -> str | None:
    if player == operator or (player.is_staff and not operator.is_superuser):
        raise ForbiddenError(ModerationReason.CANNOT_BAN, player=player.username)
    if player.is_active != banned:
        return f"{player} is banned already." if banned else f"{player} is not banned."
    player.is_active = not banned
    player.save(update_fields=["is_active"])
    action = Ruling.Action.BAN if banned else Ruling.Action.LIFT_BAN
    Ruling.objects.create(action=action, player=player, reason=reason, operator=operator)
    ban_changed.send(Player, player=player)
    return None


@transaction.atomic
def take_name_away(player: Player, operator: Player, reason: str, name: str = "") -> str:
    """`name` defaults to their current one. They may have changed it since it was reported."""
    _check_and_lock(player, operator)
    is_current = not name or spelling.are_alike(name, player.username)
    name = player.username if is_current else name
    reports = NameReport.objects.filter(player=player)
    reports.filter(pk__in=[r.pk for r in reports if spelling.are_alike(r.name, name)]).delete()
    if naming.is_placeholder(name):
        return f"{name} is a name that the site gave them, so there is none to take away."
    if not is_current and naming.barred_names(player, name):
        return f"The name {name} has been taken away already."
    naming.take_name_away(player, name)
    _save_ruling(Ruling.Action.RENAME, player, name, operator, reason)
    if is_current:
        _notify_of_name(player, Notification.Kind.RENAMED)
        return f"Took the name {name} away. The player is now called {player}."
    return (
        f"Took the name {name} away. "
        f"The player had changed to {player}, and keeps that, but cannot go back."
    )


@transaction.atomic
def give_name_back(player: Player, operator: Player, reason: str, name: str = "") -> str:
    """`name` defaults to the newest of those that were taken away."""
    _check_and_lock(player, operator)
    barred = player.names.filter(is_barred=True).order_by("pk").values_list("text", flat=True)
    name = name or barred.last() or ""
    if not naming.barred_names(player, name):
        return f"{player} has no name to give back."
    naming.give_name_back(player, name)
    _save_ruling(Ruling.Action.RESTORE_NAME, player, name, operator, reason)
    _notify_of_name(player, Notification.Kind.NAME_RESTORED)
    if player.username == name:
        return f"The player is called {name} again."
    return f"{player} has chosen that name since, and keeps it. They can go back to {name} at once."


def _check_and_lock(player: Player, operator: Player) -> None:
    if player.is_guest or player.is_bot or (player.is_staff and not operator.is_superuser):
        raise ForbiddenError(ModerationReason.CANNOT_RENAME, player=player.username)
    naming.lock_names()
    player.refresh_from_db(fields=["username"])


def _save_ruling(action: str, player: Player, name: str, operator: Player, reason: str) -> None:
    Ruling.objects.create(
        action=action, player=player, player_name=name, reason=reason, operator=operator
    )


def _notify_of_name(player: Player, kind: Notification.Kind) -> None:
    outdated = Notification.Kind.RENAMED, Notification.Kind.NAME_RESTORED
    notifications.withdraw(player=player.pk, kind__in=outdated)
    notifications.notify([player.pk], kind, reverse("change_name"))
