"""Keeps a player's row on the puzzles' board, and lets an operator take it off."""

from django.db import transaction

from accounts.models import Player
from games.models import Puzzler, Ruling
from games.puzzles.board import boards_without_games
from games.rankings.services import standings


def update_board(player_id: int) -> None:
    """Call it in the transaction that changes their rating."""
    standings.update(player_id, boards_without_games)


@transaction.atomic
def set_unlisted(player: Player, operator: Player, reason: str, *, unlisted: bool) -> str | None:
    """They keep their rating and can still solve. A returned sentence is shown to the operator."""
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)  # first, as an attempt does
    if not Puzzler.objects.filter(player=player, is_unlisted=not unlisted).update(
        is_unlisted=unlisted
    ):
        return f"{player} is off it already." if unlisted else f"{player} was not taken off it."
    action = Ruling.Action.UNLIST if unlisted else Ruling.Action.RELIST
    Ruling.objects.create(action=action, player=player, reason=reason, operator=operator)
    update_board(player.pk)
    return None
