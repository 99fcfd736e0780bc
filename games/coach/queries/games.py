"""The games of a player that the coach looks at."""

from django.db.models import Case, FloatField, Q, QuerySet, When
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Player
from games.coach.reasons import CoachReason
from games.common.errors import ForbiddenError
from games.models import Game, Kind
from games.models.analysis import ANALYSIS_VERSION
from games.play.queries.games import history_of

FEWEST_MOVES = 10  # a shorter game has had no time to go wrong, so its accuracy would flatter
LATEST_GAMES = 60  # that are analysed unasked, and whose themes are counted
LONG_ENOUGH = Q(moves__gte=Coalesce("copied_seq", 0) + FEWEST_MOVES)
# A game's accuracy, or null while it has none of the current version.
ACCURACY = Case(
    When(analysis__version=ANALYSIS_VERSION, then="analysis__accuracy"), output_field=FloatField()
)


def games_to_learn_from(player: Player) -> QuerySet[Game]:
    """Newest first."""
    alone = history_of(player).exclude(kind=Kind.SHARED)
    return alone.filter(LONG_ENOUGH).exclude(secret_until__gt=timezone.now())


def require_reviewable(game: Game) -> None:
    if game.kind == Kind.SHARED:
        raise ForbiddenError(CoachReason.NO_REVIEW_OF_A_TABLE)
    if not game.is_public:
        raise ForbiddenError(CoachReason.NO_REVIEW_YET)
