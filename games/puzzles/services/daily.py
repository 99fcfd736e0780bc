"""The daily puzzle, which changes when the daily deal does."""

from datetime import UTC

from django.utils import timezone

from games.common.errors import NotFoundError
from games.models import DailyPuzzle, DailyPuzzleResult
from games.models.daily import ATTEMPT_TIME, today
from games.puzzles.queries.ratings import ratings_to_deal
from games.puzzles.reasons import PuzzleReason
from games.puzzles.rules.choice import daily_puzzle


def todays_puzzle() -> DailyPuzzle:
    """The first to ask for it stores it."""
    day = today()
    if stored := DailyPuzzle.objects.filter(day=day).first():
        return stored
    if not (ratings := ratings_to_deal()):
        raise NotFoundError(PuzzleReason.NONE_TO_DEAL)
    earlier = list(DailyPuzzle.objects.order_by("day").values_list("puzzle", flat=True))
    chosen = daily_puzzle(ratings, earlier, day)
    return DailyPuzzle.objects.get_or_create(day=day, defaults={"puzzle": chosen})[0]


def enter_daily_result(player_id: int, puzzle_id: str, *, solved: bool) -> None:
    """If it is the day's puzzle and their first attempt that day. One begun before midnight has as
    long to end as an attempt at the daily deal."""
    earliest = timezone.localdate(timezone.now() - ATTEMPT_TIME, UTC)
    for daily in DailyPuzzle.objects.filter(day__gte=earliest, puzzle=puzzle_id):
        DailyPuzzleResult.objects.get_or_create(
            player_id=player_id, daily=daily, defaults={"solved": solved}
        )
