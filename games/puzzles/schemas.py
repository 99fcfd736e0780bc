"""Puzzles, attempts and results. Only the answer to an attempt holds a solution."""

import datetime as dt
from typing import Annotated, Any

from django.utils.translation import gettext, ngettext
from msgspec import Meta, Struct

from games.common.reading import if_invalid
from games.engine import SUITS, Board, Card, MalformedError
from games.models import PuzzleResult
from games.play.schemas.games import ColumnView, RulesView, rules_view
from games.puzzles.queries.puzzles import is_rated_for
from games.puzzles.queries.ratings import difficulty_of, skill_of
from games.puzzles.queries.results import PuzzleSummary, best_streak_of
from games.puzzles.reasons import PuzzleReason
from games.puzzles.rules.lessons.lesson import Lesson
from games.puzzles.rules.puzzle import Goal, Puzzle
from games.puzzles.rules.ratings import PROVISIONAL_ATTEMPTS
from games.puzzles.rules.solution import explained
from games.puzzles.rules.themes import PuzzleTheme
from games.solver.coach.judging.themes import Theme

MOST_MOVES = 1000  # in an attempt, with its draws
# Any mistake's theme may be asked for. `other` is no kind of puzzle, and so asks for any.
_THEMES = {theme.value: theme for theme in PuzzleTheme} | {Theme.OTHER.value: None}


class NextPuzzleRequest(Struct):
    theme: Annotated[
        Annotated[str, Meta(extra_json_schema={"enum": list(_THEMES)})] | None,
        if_invalid(PuzzleReason.NO_SUCH_THEME),
    ] = None

    def wanted_theme(self) -> PuzzleTheme | None:
        if self.theme and self.theme not in _THEMES:
            raise MalformedError(PuzzleReason.NO_SUCH_THEME)
        return _THEMES.get(self.theme or Theme.OTHER)


class AttemptRequest(Struct):
    moves: Annotated[
        list[str],
        Meta(max_length=MOST_MOVES, description="With the draws. Too few, or none, is a miss"),
        if_invalid(PuzzleReason.BAD_MOVES, most=MOST_MOVES),
    ]
    key: Annotated[str, Meta(pattern=r"^[\w-]*$", max_length=64, description="Made once")] = ""
    player: Annotated[int, Meta(description="For our pages: whose attempt it is")] | None = None


class PositionView(Struct):
    stock: tuple[Card, ...]  # the next card first
    waste: tuple[Card, ...]  # all of it, the top card last
    foundations: dict[str, int]
    tableau: list[ColumnView]


class PuzzleView(Struct):
    id: str
    goal: Goal
    card_moves: int | None
    rating: int
    rules: RulesView
    board: PositionView
    rated: bool  # whether the caller's attempt will be


class PuzzleStreakView(Struct):
    length: int
    best: int
    over: bool


class StreakPuzzleView(PuzzleView):
    streak: PuzzleStreakView


class RetryPuzzleView(PuzzleView):
    left: int  # that are due, this one included


class DailyPuzzleView(PuzzleView):
    date: dt.date
    solved: bool | None  # null until the caller has attempted it


class OfflinePuzzleView(PuzzleView):
    themes: tuple[PuzzleTheme, ...]  # for the browser to choose by


class SolutionStepView(Struct):
    moves: list[str]
    reason: str


class AttemptView(Struct):
    solved: bool
    solution: list[str]
    steps: list[SolutionStepView]
    themes: tuple[PuzzleTheme, ...]
    rated: bool
    rating: int
    change: int
    provisional: bool
    puzzle_rating: int
    due_at: dt.datetime | None  # when it comes back
    streak: PuzzleStreakView | None


class ThemeResultView(Struct):
    theme: PuzzleTheme
    name: str
    attempts: int
    solved: int


class RecentAttemptView(Struct):
    puzzle: str
    solved: bool
    rated: bool
    change: int
    at: dt.datetime


class DailyPuzzleResultView(Struct):
    date: dt.date
    solved: bool | None


class PuzzlesView(Struct):
    rating: int
    provisional: bool
    rated_attempts: int
    attempts_to_go: int  # until the rating is no longer provisional
    attempted: int
    solved: int
    themes: list[ThemeResultView]
    streak: int
    best_streak: int
    retries_due: int
    next_retry_at: dt.datetime | None
    daily: DailyPuzzleResultView
    recent: list[RecentAttemptView]  # the latest first
    history: list[int]  # the earliest first


class LessonView(Struct):
    slug: str
    title: str
    themes: list[PuzzleTheme]  # of the puzzles that practise it
    done_at: dt.datetime | None


class LessonsView(Struct):
    results: list[LessonView]


def lesson_view(lesson: Lesson, done_at: dt.datetime | None) -> LessonView:
    return LessonView(lesson.slug, gettext(lesson.title), list(lesson.themes), done_at)


def position_view(board: Board) -> PositionView:
    return PositionView(
        stock=board.stock,
        waste=board.waste,
        foundations=dict(zip(SUITS, board.foundations, strict=True)),
        tableau=[ColumnView(len(column.down), column.up) for column in board.tableau],
    )


def puzzle_view(
    puzzle: Puzzle, player_id: int | None, shape: type[PuzzleView] = PuzzleView, **more: Any
) -> PuzzleView:
    """`more` are the fields that a subclass adds."""
    return shape(
        id=puzzle.id,
        goal=puzzle.goal,
        card_moves=puzzle.card_moves,
        rating=difficulty_of(puzzle).rating,
        rules=rules_view(puzzle.rules),
        board=position_view(puzzle.board),
        rated=is_rated_for(player_id, puzzle),
        **more,
    )


def offline_puzzle_view(puzzle: Puzzle) -> OfflinePuzzleView:
    """With its first rating, so that it is the same for as long as a release lasts."""
    return OfflinePuzzleView(
        id=puzzle.id,
        goal=puzzle.goal,
        card_moves=puzzle.card_moves,
        rating=puzzle.first_rating,
        rules=rules_view(puzzle.rules),
        board=position_view(puzzle.board),
        rated=False,
        themes=puzzle.themes,
    )


def streak_view(player_id: int, length: int, over: bool = False) -> PuzzleStreakView:
    return PuzzleStreakView(length, best_streak_of(player_id), over)


def attempt_view(puzzle: Puzzle, result: PuzzleResult) -> AttemptView:
    """Of the latest attempt."""
    skill, streak = skill_of(result.player_id), None
    if result.streak is not None:
        streak = streak_view(result.player_id, result.streak, over=not result.last_solved)
    return AttemptView(
        solved=result.last_solved,
        solution=list(map(str, puzzle.solution)),
        steps=[
            SolutionStepView(list(map(str, moves)), reason.words(gettext, ngettext))
            for moves, reason in explained(puzzle)
        ],
        themes=puzzle.themes,
        rated=result.last_rated,
        rating=skill.rating,
        change=result.last_change,
        provisional=skill.is_provisional,
        puzzle_rating=difficulty_of(puzzle).rating,
        due_at=result.due_at,
        streak=streak,
    )


def puzzles_view(summary: PuzzleSummary) -> PuzzlesView:
    skill = summary.skill
    return PuzzlesView(
        rating=skill.rating,
        provisional=skill.is_provisional,
        rated_attempts=skill.attempts,
        attempts_to_go=max(0, PROVISIONAL_ATTEMPTS - skill.attempts),
        attempted=summary.attempted,
        solved=summary.solved,
        themes=[
            ThemeResultView(theme, gettext(theme.label), attempts, solved)
            for theme, attempts, solved in summary.themes
        ],
        streak=summary.streak,
        best_streak=summary.best_streak,
        retries_due=summary.retries.due,
        next_retry_at=summary.retries.next_at,
        daily=DailyPuzzleResultView(summary.day, summary.solved_daily),
        recent=[
            RecentAttemptView(
                each.puzzle, each.first_solved, each.rating is not None, each.change, each.first_at
            )
            for each in summary.recent
        ],
        history=summary.history,
    )
