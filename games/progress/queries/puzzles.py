"""Counts the trophies for puzzles and lessons, which no game earns."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Max, Min, QuerySet

from accounts.models import Player
from games.progress.rules.trophies import TROPHIES, Measure
from games.puzzles.queries.results import best_streak_of

_LARGEST_GOALS = {trophy.measure: trophy.goal for trophy in sorted(TROPHIES, key=lambda t: t.goal)}


class Progress(NamedTuple):
    reached: int
    earned_at: datetime | None


def puzzle_progress_of(player: Player) -> dict[str, Progress]:
    """By the trophy's key."""
    results = player.puzzleresult_set
    counted: dict[Measure, tuple[QuerySet[Any], str]] = {
        Measure.PUZZLES: (results.filter(first_solved=True), "first_at"),
        Measure.RETRIES: (results.filter(first_solved=False, solved_at__isnull=False), "solved_at"),
        Measure.DAILY_PUZZLES: (player.dailypuzzleresult_set.filter(solved=True), "attempted_at"),
        Measure.LESSONS: (player.lessondone_set.all(), "done_at"),
    }
    moments = {
        measure: list(rows.order_by(when).values_list(when, flat=True)[: _LARGEST_GOALS[measure]])
        for measure, (rows, when) in counted.items()
    }
    found = {}
    for trophy in TROPHIES:
        if trophy.measure in moments:
            so_far = moments[trophy.measure][: trophy.goal]
            found[trophy.key] = Progress(
                len(so_far), so_far[-1] if len(so_far) == trophy.goal else None
            )
        elif trophy.measure is Measure.PUZZLE_STREAK:
            found[trophy.key] = _streak_progress(player, trophy.goal)
    return found


def last_practised_at(player: Player) -> datetime | None:
    """When they last attempted a puzzle or finished a new lesson."""
    moments = (
        player.puzzleresult_set.aggregate(at=Max("last_at"))["at"],
        player.lessondone_set.aggregate(at=Max("done_at"))["at"],
    )
    return max(filter(None, moments), default=None)


def _streak_progress(player: Player, goal: int) -> Progress:
    if (best := best_streak_of(player.pk)) < goal:
        return Progress(best, None)
    # A streak knows only when it last grew. The attempt that took it to the goal is exact, until
    # a later attempt at the same puzzle replaces it.
    streaks = player.puzzlestreak_set.filter(length__gte=goal)
    attempts = player.puzzleresult_set.filter(streak=goal, last_solved=True)
    moments = streaks.aggregate(at=Min("grown_at")), attempts.aggregate(at=Min("last_at"))
    return Progress(goal, min(each["at"] for each in moments if each["at"]))
