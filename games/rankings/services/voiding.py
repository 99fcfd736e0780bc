"""Voids a result, which takes it off the boards without deleting it, or restores one."""

from django.db import transaction

from accounts.models import Player
from games.models import Game, Ruling
from games.rankings.services import standings


@transaction.atomic
def set_voided(game: Game, operator: Player, reason: str, *, voided: bool) -> None:
    """The game's mode says which games go with it, such as the others in its race."""
    for each in game.mode.on_void(game, voided):
        set_one_voided(each, operator, reason, voided)


def set_one_voided(game: Game, operator: Player, reason: str, voided: bool) -> None:
    if not Game.objects.filter(pk=game.pk, voided=not voided).update(voided=voided):
        return
    game.flags.update(is_open=False)
    action = Ruling.Action.VOID if voided else Ruling.Action.RESTORE
    Ruling.objects.create(
        action=action, player=game.player, game=game, reason=reason, operator=operator
    )
    standings.rebuild(game.player)
