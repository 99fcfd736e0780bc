"""Fetches games for a caller. Someone else's gets the same error as one that does not exist."""

from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import Player
from accounts.prepared import select
from games.engine import Deck, Rules, Status, format_deck
from games.errors import NotFoundError
from games.models import Game, Kind
from games.reasons import Reason
from games.selectors.states import Snapshot, first_undamaged

_OPEN_GAMES_TRIED = 3  # past the first only if that is damaged


def games_of(player: Player) -> QuerySet[Game]:
    return Game.objects.filter(player=player).order_by("-pk")


def open_games(player: Player) -> QuerySet[Game]:
    """The last played first, so that neither an untouched deal nor a program buries a game."""
    games = player.games.filter(status=Status.PLAYING).exclude(deadline__lte=timezone.now())
    return games.order_by("via_api", F("played_at").desc(nulls_last=True), "-pk")


def games_under_way(player: Player) -> QuerySet[Game]:
    """The open games with something to lose: a move made, or a clock running."""
    return open_games(player).exclude(seq=0, deadline=None)


def solo_games_on(player: Player, deck: Deck, rules: Rules) -> QuerySet[Game]:
    options = {"draw": rules.draw, "scoring": rules.scoring, "max_recycles": rules.max_recycles}
    return games_of(player).filter(kind=Kind.SOLO, deck=format_deck(deck), **options)


def public_games() -> QuerySet[Game]:
    """Those for which `Game.is_public` holds."""
    return Game.objects.exclude(status=Status.PLAYING).exclude(secret_until__gt=timezone.now())


def own_game(player: Player, public_id: str) -> Game:
    for game in select(Game, "public_id = %s AND player_id = %s", public_id, player.pk):
        return game
    raise NotFoundError(Reason.NO_SUCH_GAME)


def snapshot_on_the_table(player: Player) -> Snapshot | None:
    return first_undamaged(open_games(player).filter(kind=Kind.SOLO)[:_OPEN_GAMES_TRIED])


def last_result(player: Player) -> Game | None:
    """The latest solo game that the player began in a browser, if it was played to an end."""
    game = games_of(player).filter(kind=Kind.SOLO, via_api=False).first()
    return game if game and game.is_over and game.moves else None


def viewable_game(viewer: Player | None, public_id: str) -> Game:
    """A game whose replay the viewer may watch: their own, or anyone's once it is public."""
    sees_all = viewer is not None and viewer.is_superuser
    game = Game.objects.select_related("player").filter(public_id=public_id).first()
    if game is None or not (game.is_public or game.player == viewer or sees_all):
        raise NotFoundError(Reason.NO_SUCH_GAME)
    return game


def listed_game(viewer: Player, public_id: str) -> Game:
    """A game that the viewer can know of: one on a board, or one whose replay they may watch."""
    on_a_board = Game.objects.filter(public_id=public_id, standing__isnull=False).first()
    return on_a_board or viewable_game(viewer, public_id)
