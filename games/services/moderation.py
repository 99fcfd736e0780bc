"""An operator's rulings. Nothing is deleted, so each can be reversed."""

from django.db import transaction
from django.urls import reverse

from accounts import naming
from accounts.models import Player
from games.errors import ForbiddenError
from games.models import Event, Game, NameReport, Notification, Race, Ruling
from games.reasons import Reason
from games.services import notifications, standings
from games.services.events.changes import touch
from games.services.events.entries import stop_playing
from games.services.races.results import mark_voided


@transaction.atomic
def set_banned(player: Player, operator: Player, reason: str, *, banned: bool) -> None:
    if player == operator or (player.is_staff and not operator.is_superuser):
        raise ForbiddenError(Reason.CANNOT_BAN, player=player.username)
    if player.is_active != banned:
        return
    player.is_active = not banned
    player.save(update_fields=["is_active"])
    action = Ruling.Action.BAN if banned else Ruling.Action.LIFT_BAN
    Ruling.objects.create(action=action, player=player, reason=reason, operator=operator)
    standings.rebuild(player)
    touch(Event.objects.filter(entrants__player=player))
    if banned:
        transaction.on_commit(lambda: stop_playing(player), robust=True)


@transaction.atomic
def take_name_away(player: Player, operator: Player, reason: str) -> None:
    if player.is_guest or player.is_bot or (player.is_staff and not operator.is_superuser):
        raise ForbiddenError(Reason.CANNOT_RENAME, player=player.username)
    action = Ruling.Action.RENAME
    Ruling.objects.create(action=action, player=player, reason=reason, operator=operator)
    naming.take_name_away(player)
    NameReport.objects.filter(player=player).delete()
    notifications.notify([player.pk], Notification.Kind.RENAMED, reverse("change_name"))


@transaction.atomic
def set_voided(game: Game, operator: Player, reason: str, *, voided: bool) -> None:
    for each in game.mode.on_void(game, voided):
        _set_voided(each, operator, reason, voided)


@transaction.atomic
def set_race_voided(race: Race, operator: Player, reason: str, *, voided: bool) -> None:
    for game in mark_voided(race, voided):
        _set_voided(game, operator, reason, voided)


def _set_voided(game: Game, operator: Player, reason: str, voided: bool) -> None:
    if not Game.objects.filter(pk=game.pk, voided=not voided).update(voided=voided):
        return
    game.flags.update(is_open=False)
    action = Ruling.Action.VOID if voided else Ruling.Action.RESTORE
    Ruling.objects.create(
        action=action, player=game.player, game=game, reason=reason, operator=operator
    )
    standings.rebuild(game.player)
