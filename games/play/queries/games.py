"""Fetches games for a caller. Someone else's gets the same error as one that does not exist."""

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from accounts.prepared import select
from games.common.errors import NotFoundError
from games.engine import Status
from games.models import Game
from games.play.reasons import GameReason


def games_of(player: Player) -> QuerySet[Game]:
    return Game.objects.filter(player=player).order_by("-pk")


def open_games(player: Player) -> QuerySet[Game]:
    """The last played first, with untouched deals and programs' games after the others."""
    games = player.games.filter(status=Status.PLAYING).exclude(deadline__lte=timezone.now())
    return games.order_by("via_api", F("played_at").desc(nulls_last=True), "-pk")


def games_under_way(player: Player) -> QuerySet[Game]:
    """The open games with something to lose: a move made, or a clock running."""
    return open_games(player).exclude(seq=0, deadline=None)


def public_games() -> QuerySet[Game]:
    """Those for which `Game.is_public` holds."""
    return Game.objects.exclude(status=Status.PLAYING).exclude(secret_until__gt=timezone.now())


def own_game(player: Player, public_id: str) -> Game:
    for game in select(Game, "public_id = %s AND player_id = %s", public_id, player.pk):
        return game
    raise NotFoundError(GameReason.NO_SUCH_GAME)


def viewable_game(viewer: Player | None, public_id: str) -> Game:
    """A game whose replay the viewer may watch: their own, or anyone's once it is public."""
    sees_all = viewer is not None and viewer.is_superuser
    game = Game.objects.select_related("player").filter(public_id=public_id).first()
    if game is None or not (game.is_public or game.player == viewer or sees_all):
        raise NotFoundError(GameReason.NO_SUCH_GAME)
    return game


def listed_game(viewer: Player, public_id: str) -> Game:
    """A game that the viewer can know of: one on a board, or one whose replay they may watch."""
    on_a_board = Game.objects.filter(public_id=public_id, standing__isnull=False).first()
    return on_a_board or viewable_game(viewer, public_id)


def history_of(player: Player) -> QuerySet[Game]:
    """Ended games, newest first. One with no move counts nowhere, unless it was against a clock."""
    begun = Q(moves__gt=0) | Q(deadline__isnull=False)
    return player.games.filter(begun).exclude(status=Status.PLAYING).order_by("-pk")
