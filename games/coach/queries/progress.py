"""A player's progress: accuracy and wins, over time and by difficulty."""

from collections.abc import Sequence
from datetime import datetime
from statistics import fmean
from typing import NamedTuple

from django.db.models import Avg, Count, Q, QuerySet

from accounts.models import Player
from games.coach.queries.games import ACCURACY, FEWEST_MOVES, LONG_ENOUGH
from games.engine import Status
from games.models import Game
from games.models.game import FRESH_SOURCES
from games.play.queries.games import history_of
from games.solver.verdicts import Difficulty

GAMES_CHARTED = 200
WINDOW = 20  # each point of the chart is the mean of up to this many games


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


def trend_of(player: Player) -> list[TrendPoint]:
    """Oldest first."""
    fields = ("ended_at", "status", "moves", ACCURACY)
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
            accuracy=Avg(ACCURACY, filter=LONG_ENOUGH),
        )
    )
    order = [*Difficulty, ""]
    rows = (DifficultyTotals(*row) for row in totals.order_by())
    return sorted(rows, key=lambda row: order.index(row.difficulty))


def _counted(player: Player) -> QuerySet[Game]:
    return history_of(player).filter(source__in=FRESH_SOURCES, voided=False)


def _recent_mean(values: Sequence[float | None], last: int) -> float | None:
    known = [each for each in values[max(0, last + 1 - WINDOW) : last + 1] if each is not None]
    return fmean(known) if known else None
