"""Fetches games for a caller. Someone else's gets the same error as one that does not exist."""

from django.db.models import QuerySet

from accounts.models import Player
from games.engine import Status
from games.errors import NotFoundError
from games.models import Game, Kind
from games.reasons import Reason
from games.selectors.states import Snapshot, first_undamaged

NO_SUCH_GAME = Reason.NO_SUCH_GAME
_OPEN_GAMES_TRIED = 3  # past the newest only if that is damaged


def games_of(player: Player) -> QuerySet[Game]:
    return Game.objects.filter(player=player).order_by("-pk")


def own_game(player: Player, public_id: str) -> Game:
    game = games_of(player).filter(public_id=public_id).first()
    if game is None:
        raise NotFoundError(NO_SUCH_GAME)
    return game


def game_on_the_table(player: Player) -> Game | None:
    """The solo game that the home page resumes."""
    found = snapshot_on_the_table(player)
    return found and found.game


def snapshot_on_the_table(player: Player) -> Snapshot | None:
    open_games = games_of(player).filter(kind=Kind.SOLO, status=Status.PLAYING)
    return first_undamaged(open_games[:_OPEN_GAMES_TRIED])


def viewable_game(viewer: Player | None, public_id: str) -> Game:
    """A game whose replay the viewer may watch: their own, or anyone's once it is public."""
    sees_all = viewer is not None and viewer.is_superuser
    game = Game.objects.select_related("player").filter(public_id=public_id).first()
    if game is None or not (game.is_public or game.player == viewer or sees_all):
        raise NotFoundError(NO_SUCH_GAME)
    return game


def listed_game(viewer: Player, public_id: str) -> Game:
    """A game that the viewer can know of: one on a board, or one whose replay they may watch."""
    on_a_board = Game.objects.filter(public_id=public_id, standing__isnull=False).first()
    return on_a_board or viewable_game(viewer, public_id)
