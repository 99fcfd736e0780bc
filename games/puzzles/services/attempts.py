"""Stores an attempt, and all that follows from it."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from accounts.services import lock_player
from games.models import PuzzleResult
from games.puzzles.queries.puzzles import is_rated_for, open_streak
from games.puzzles.rules.puzzle import Puzzle
from games.puzzles.services.daily import enter_daily_result
from games.puzzles.services.ratings import rate

RETRY_AFTER = timedelta(days=1)
MOST_PAST_STREAKS = 100  # of a player's records


class Attempt(NamedTuple):
    puzzle: Puzzle
    solved: bool
    key: str = ""  # the client's, by which a repeat is known
    via_api: bool = False


@transaction.atomic
def store_attempt(player: Player, attempt: Attempt) -> PuzzleResult:
    """The puzzle alone decides what an attempt counts for, whichever page it came from. So no
    page offers a free try at an open puzzle, or at a streak's."""
    puzzle, solved, now = attempt.puzzle, attempt.solved, timezone.now()
    lock_player(player)
    result = player.puzzleresult_set.filter(puzzle=puzzle.id).first()
    if result and attempt.key and result.key == attempt.key:
        return result
    if result is None:
        result = PuzzleResult(player=player, puzzle=puzzle.id, first_at=now, first_solved=solved)
        if is_rated_for(player.pk, puzzle):
            result.rating, result.change = rate(
                player, puzzle, solved=solved, via_api=attempt.via_api
            )
    result.streak = _continue_streak(player, attempt)
    _schedule(result, solved, now)
    result.attempts += 1
    result.last_at, result.last_solved, result.key = now, solved, attempt.key
    result.save()
    player.openpuzzle_set.filter(puzzle=puzzle.id).delete()
    enter_daily_result(player.pk, puzzle.id, solved=solved)
    return result


def _schedule(result: PuzzleResult, solved: bool, now: datetime) -> None:
    """Sets when the puzzle comes back."""
    if solved:
        # Any sooner, they would only be repeating the solution that they were just shown.
        if not result.attempts or (result.due_at and result.due_at <= now):
            result.due_at, result.solved_at = None, result.solved_at or now
    # To look again at the solution of a puzzle that is done with is no miss.
    elif result.due_at or not result.solved_at or result.streak is not None:
        result.due_at = now + RETRY_AFTER


def _continue_streak(player: Player, attempt: Attempt) -> int | None:
    """Its length, or None if no streak was waiting for this puzzle."""
    streak = open_streak(player.pk)
    if streak is None or streak.puzzle != attempt.puzzle.id:
        return None
    streak.puzzle, streak.is_over = "", not attempt.solved
    if attempt.solved:
        streak.length, streak.grown_at = streak.length + 1, timezone.now()
    streak.save()
    if streak.is_over:
        keep_record_streaks(player)
    return streak.length


def keep_record_streaks(player: Player) -> None:
    """Deletes the past streaks that were no longer than an earlier one."""
    past = player.puzzlestreak_set.filter(is_over=True)
    records, best = [], 0
    for pk, length in past.order_by("grown_at", "pk").values_list("pk", "length"):
        if length > best:
            records.append(pk)
            best = length
    past.exclude(pk__in=records[-MOST_PAST_STREAKS:]).delete()
