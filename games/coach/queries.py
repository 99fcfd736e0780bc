"""A player's progress: accuracy and wins over time, and the mistakes left to practise."""

from collections.abc import Sequence
from datetime import datetime
from statistics import fmean
from typing import NamedTuple

from django.db.models import Avg, Count, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Player
from games.coach.reasons import CoachReason
from games.common.errors import NotFoundError
from games.engine import Status
from games.models import Game, Mistake
from games.models.game import FRESH_SOURCES
from games.play.queries.games import history_of
from games.solver.verdicts import Difficulty

FEWEST_MOVES = 10  # a shorter game has had no time to go wrong, so its accuracy would flatter
GAMES_CHARTED = 200
WINDOW = 20  # each point of the chart is the mean of up to this many games
_LONG_ENOUGH = Q(moves__gte=Coalesce("copied_seq", 0) + FEWEST_MOVES)


class TrendPoint(NamedTuple):
    """Over the games up to one that ended then. Both figures are percentages."""

    at: datetime
    won: float
    accuracy: float | None


class DifficultyTotals(NamedTuple):
    difficulty: str  # empty for deals that were not graded
    played: int
    won: int
    accuracy: float | None


def games_to_learn_from(player: Player) -> QuerySet[Game]:
    """Newest first."""
    return history_of(player).filter(_LONG_ENOUGH).exclude(secret_until__gt=timezone.now())


def trend_of(player: Player) -> list[TrendPoint]:
    """Oldest first."""
    fields = ("ended_at", "status", "moves", "analysis__accuracy")
    games = list(_counted(player).values_list(*fields)[:GAMES_CHARTED])[::-1]
    wins = [100 * (status == Status.WON) for _, status, _, _ in games]
    accuracies = [accuracy if moves >= FEWEST_MOVES else None for _, _, moves, accuracy in games]
    return [
        TrendPoint(game[0], _recent_mean(wins, index) or 0, _recent_mean(accuracies, index))
        for index, game in enumerate(games)
    ]


def results_by_difficulty(player: Player) -> list[DifficultyTotals]:
    totals = (
        _counted(player)
        .values_list("difficulty")
        .annotate(
            played=Count("*"),
            won=Count("pk", filter=Q(status=Status.WON)),
            accuracy=Avg("analysis__accuracy", filter=_LONG_ENOUGH),
        )
    )
    order = [*Difficulty, ""]
    rows = (DifficultyTotals(*row) for row in totals.order_by())
    return sorted(rows, key=lambda row: order.index(row.difficulty))


def mistakes_to_practise(player: Player) -> QuerySet[Mistake]:
    """The latest game's first."""
    return _mistakes_of(player).filter(is_solved=False).order_by("-analysis_id", "seq")


def next_to_practise(player: Player, mistake: Mistake) -> Mistake | None:
    game_id = mistake.analysis_id
    later = Q(analysis_id__lt=game_id) | Q(analysis_id=game_id, seq__gt=mistake.seq)
    return mistakes_to_practise(player).filter(later).first()


def own_mistake(player: Player, game_id: str, seq: int) -> Mistake:
    for mistake in _mistakes_of(player).filter(analysis__game__public_id=game_id, seq=seq):
        return mistake
    raise NotFoundError(CoachReason.NO_SUCH_MISTAKE)


def _mistakes_of(player: Player) -> QuerySet[Mistake]:
    return Mistake.objects.filter(analysis__game__player=player).select_related("analysis__game")


def _counted(player: Player) -> QuerySet[Game]:
    return history_of(player).filter(source__in=FRESH_SOURCES, voided=False)


def _recent_mean(values: Sequence[float | None], last: int) -> float | None:
    known = [each for each in values[max(0, last + 1 - WINDOW) : last + 1] if each is not None]
    return fmean(known) if known else None
