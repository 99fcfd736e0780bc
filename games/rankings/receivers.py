from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import ban_changed, guest_signed_up, player_leaving, player_renamed
from games.models import Game
from games.play.signals import games_ended, guest_merged
from games.rankings.services import standings


@receiver(games_ended)
def enter_results(games: list[Game], **_: Any) -> None:
    for game in games:
        standings.enter(game)


@receiver([guest_signed_up, ban_changed])
def rebuild_the_players_rows(player: Player, **_: Any) -> None:
    """Guests and banned players have no rows."""
    standings.rebuild(player)


@receiver(guest_merged)
def rebuild_the_accounts_rows(account: Player, **_: Any) -> None:
    standings.rebuild(account)


@receiver(player_renamed)
def show_the_new_name(player: Player, **_: Any) -> None:
    standings.announce_boards_of(player)


@receiver(player_leaving)
def delete_the_players_rows(player: Player, **_: Any) -> None:
    standings.delete_rows_of(player)
