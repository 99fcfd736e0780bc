"""What the daily's page says of the viewer: their result, their streak and their place."""

from datetime import date, datetime
from typing import Any, NamedTuple

from django.utils import timezone

from accounts.models import Player
from games.daily.streaks import Step, end_of, streak_of
from games.engine import Status
from games.models import Game
from games.models.daily import today
from games.rankings.board import Leaderboard, merit_of
from games.rankings.queries import leaderboards


class Result(NamedTuple):
    game: Game
    tries: int  # up to and including this game


class ShownStreak(NamedTuple):
    """A moment is given only if it is not the reader's next midnight, as after a change of zone."""

    length: int
    is_due: bool = False  # whether it still needs a win for this day
    until: datetime | None = None  # when it lapses if it is due, or else when the next day begins


class HistogramBar(NamedTuple):
    lowest_score: int
    players: int
    height: int  # in percent of the tallest
    is_mine: bool


def result_among(games: list[Game], attempt: Game | None) -> Result | None:
    """The game to lead with: the first win, or else the attempt once it has ended."""
    if attempt and not attempt.is_over:
        return None
    if attempt and attempt.status == Status.WON:
        return Result(attempt, 1)
    for tries, game in enumerate(games, 1):
        if game.status == Status.WON and not game.voided:
            return Result(game, tries)
    return Result(attempt, 1) if attempt else None


def streak_on(day: date, steps: list[Step]) -> ShownStreak:
    """For a past deal, the streak as its last win left it."""
    if day != today():
        lengths = (step.length for step in steps if step.win.deal_day == day)
        return ShownStreak(max(lengths, default=0))
    now = timezone.now()
    streak = streak_of(steps, now)
    if not streak.next_day_at:
        return ShownStreak(0)
    is_due = now >= streak.next_day_at
    until = streak.lapses_at if is_due else streak.next_day_at
    midnight = end_of(timezone.localdate(now), timezone.get_current_timezone())
    return ShownStreak(streak.current, is_due, None if until == midnight else until)


def comparison(viewer: Player, attempt: Game, board: Leaderboard) -> dict[str, Any]:
    """A guest is not on the board, but is shown the place that signing up would give."""
    counts, mine = leaderboards.histogram(board), leaderboards.bucket_of(attempt.score)
    if viewer.is_guest or attempt.voided or not attempt.ranked:
        counts[mine] += 1
    merit, rivals = merit_of(attempt), sum(counts) - 1
    return {
        "rank": leaderboards.rank_of(board, merit),
        "entrants": rivals + 1,
        "percentile": 100 * leaderboards.count_below(board, merit) // rivals if rivals else None,
        "bars": [
            HistogramBar(
                i * leaderboards.BUCKET_WIDTH, count, -(-100 * count // max(counts)), i == mine
            )
            for i, count in enumerate(counts)
        ],
    }
