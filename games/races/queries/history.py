"""A player's races, and the attempts at their challenges.

A challenge is a finished game, shared so that others can race its recording.
"""

from collections.abc import Collection

from django.db.models import Count, QuerySet

from accounts.models import Player
from games.common.errors import ForbiddenError
from games.engine import Status
from games.models import Game, Kind, Race, Seat
from games.play.queries.games import public_games
from games.races.reasons import RaceReason

_GAMES_OFFERED = 10


def can_be_raced(game: Game) -> bool:
    return game.is_public and game.moves > 0 and game.kind != Kind.SHARED


def require_raceable(game: Game) -> None:
    if game.kind == Kind.SHARED:
        raise ForbiddenError(RaceReason.TABLE_NOT_A_RECORDING)
    if not can_be_raced(game):
        raise ForbiddenError(RaceReason.NOT_A_RECORDING)


def races_with(player: Player) -> QuerySet[Race]:
    """The races that they play in themselves, rather than as a recording."""
    return Race.objects.filter(seats__player=player, seats__track__isnull=True)


def finished_races_of(player: Player) -> QuerySet[Race]:
    """The latest first."""
    return races_with(player).filter(is_dealt=True, finished_at__isnull=False).order_by("-pk")


def attempts_at(game: Game) -> QuerySet[Race]:
    """The latest first."""
    return _attempts(_challenges().filter(game=game))


def attempts_under_way(game: Game) -> int:
    return _challenges(are_over=False).filter(game=game).count()


def games_to_send(player: Player) -> QuerySet[Game]:
    """Their latest wins that can be sent as a challenge."""
    wins = public_games().filter(player=player, status=Status.WON).exclude(kind=Kind.SHARED)
    return wins.order_by("-pk")[:_GAMES_OFFERED]


def attempts_against(sender: Player) -> QuerySet[Race]:
    """Other players' attempts at any of the sender's games, the latest first."""
    return _attempts(_challenges().filter(player=sender)).exclude(pk__in=finished_races_of(sender))


def attempt_counts(games: Collection[Game]) -> dict[int, int]:
    """By game, for those that have any."""
    return dict(_challenges().filter(game__in=games).values_list("game").annotate(Count("pk")))


def _challenges(are_over: bool = True) -> QuerySet[Seat]:
    """The sender's seat in each attempt at a challenge."""
    return Seat.objects.filter(
        track__isnull=False,
        race__kind=Race.Kind.RECORDING,
        race__recording_is_random=False,
        race__finished_at__isnull=not are_over,
    )


def _attempts(challenges: QuerySet[Seat]) -> QuerySet[Race]:
    return Race.objects.filter(pk__in=challenges.values("race")).order_by("-pk")
