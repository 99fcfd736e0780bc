"""What a player's attempts add up to."""

from collections import Counter
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Count, Max, Min, Q
from django.utils import timezone

from games.models import DailyPuzzleResult, PuzzleResult, PuzzleStreak
from games.models.daily import today
from games.puzzles.queries.puzzles import open_streak, to_retry
from games.puzzles.queries.ratings import skill_of
from games.puzzles.rules.catalogue import catalogue
from games.puzzles.rules.ratings import Skill
from games.puzzles.rules.themes import PuzzleTheme

_RECENT_ATTEMPTS, _RATINGS_IN_HISTORY = 10, 50


class ThemeResult(NamedTuple):
    """Of first attempts."""

    theme: PuzzleTheme
    attempts: int
    solved: int


class Retries(NamedTuple):
    due: int
    next_at: datetime | None  # of those that are not due yet


class PuzzleSummary(NamedTuple):
    skill: Skill
    attempted: int  # different puzzles
    solved: int  # of those, at the first attempt
    themes: list[ThemeResult]  # every theme, in its own order
    streak: int  # the length of the open one
    best_streak: int
    retries: Retries
    day: date
    solved_daily: bool | None  # None until it is attempted
    recent: list[PuzzleResult]  # by their first attempts, the latest first
    history: list[int]  # of the rating


def summary_of(player_id: int | None) -> PuzzleSummary:
    """With no player, it is a newcomer's."""
    results, day = PuzzleResult.objects.filter(player=player_id), today()
    firsts = dict(results.values_list("puzzle", "first_solved"))
    streak = open_streak(player_id)
    return PuzzleSummary(
        skill=skill_of(player_id),
        attempted=len(firsts),
        solved=sum(firsts.values()),
        themes=_by_theme(firsts),
        streak=streak.length if streak else 0,
        best_streak=best_streak_of(player_id),
        retries=retries_of(player_id),
        day=day,
        solved_daily=solved_daily(player_id, day),
        recent=list(results.order_by("-first_at", "-pk")[:_RECENT_ATTEMPTS]),
        history=latest_ratings(player_id),
    )


def latest_ratings(player_id: int | None) -> list[int]:
    """The rating after each of the latest rated attempts, the earliest first."""
    rated = PuzzleResult.objects.filter(player=player_id, rating__isnull=False)
    latest = rated.order_by("-first_at", "-pk").values_list("rating", flat=True)
    return [rating for rating in latest[:_RATINGS_IN_HISTORY] if rating is not None][::-1]


def best_streak_of(player_id: int | None) -> int:
    streaks = PuzzleStreak.objects.filter(player=player_id)
    return int(streaks.aggregate(best=Max("length", default=0))["best"])


def retries_of(player_id: int | None) -> Retries:
    is_due = Q(due_at__lte=timezone.now())
    found = to_retry(player_id).aggregate(
        due=Count("pk", filter=is_due), next_at=Min("due_at", filter=~is_due)
    )
    return Retries(**found)


def solved_daily(player_id: int | None, day: date) -> bool | None:
    """None if they did not attempt it on its day."""
    results = DailyPuzzleResult.objects.filter(player=player_id, daily=day)
    return results.values_list("solved", flat=True).first()


def _by_theme(firsts: dict[str, bool]) -> list[ThemeResult]:
    puzzles = catalogue()
    count = Counter(
        (theme, solved) for id, solved in firsts.items() for theme in puzzles[id].themes
    )
    return [
        ThemeResult(theme, count[theme, True] + count[theme, False], count[theme, True])
        for theme in PuzzleTheme
    ]
