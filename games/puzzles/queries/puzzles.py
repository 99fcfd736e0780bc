"""One puzzle, and the puzzles that a player has open, has seen or has failed."""

from django.db.models import QuerySet

from games.common.errors import NotFoundError
from games.models import OpenPuzzle, PuzzleResult, PuzzleStreak, WithdrawnPuzzle
from games.puzzles.reasons import PuzzleReason
from games.puzzles.rules.catalogue import catalogue
from games.puzzles.rules.puzzle import Puzzle

_WITHDRAWN = WithdrawnPuzzle.objects.values("puzzle")


def puzzle_with_id(puzzle_id: str) -> Puzzle:
    if puzzle_id not in catalogue():
        raise NotFoundError(PuzzleReason.NO_SUCH_PUZZLE)
    return catalogue()[puzzle_id]


def open_puzzles(player_id: int | None) -> QuerySet[OpenPuzzle]:
    """The oldest first."""
    return OpenPuzzle.objects.filter(player=player_id).exclude(puzzle__in=_WITHDRAWN).order_by("pk")


def is_rated_for(player_id: int | None, puzzle: Puzzle) -> bool:
    """Whether their attempt would be, however they came to the puzzle."""
    return open_puzzles(player_id).filter(puzzle=puzzle.id, is_rated=True).exists()


def open_streak(player_id: int | None) -> PuzzleStreak | None:
    return PuzzleStreak.objects.filter(player=player_id, is_over=False).first()


def seen_by(player_id: int) -> list[str]:
    """The ids of those that they have attempted, the latest last."""
    results = PuzzleResult.objects.filter(player=player_id).order_by("last_at", "pk")
    return list(results.values_list("puzzle", flat=True))


def to_retry(player_id: int | None) -> QuerySet[PuzzleResult]:
    """Those that are due and those that will be, the earliest first."""
    failed = PuzzleResult.objects.filter(player=player_id, due_at__isnull=False)
    return failed.exclude(puzzle__in=_WITHDRAWN).order_by("due_at", "pk")
