from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.common.api.handlers import PublicView, player_of
from games.common.api.schema import route
from games.common.errors import ForbiddenError
from games.common.rates import Rate
from games.common.reading import read
from games.engine import parse_move
from games.play.services.guests import former_guests_of
from games.puzzles.queries.lessons import lesson_with_slug, progress_of
from games.puzzles.queries.puzzles import puzzle_with_id
from games.puzzles.queries.results import retries_of, solved_daily, summary_of
from games.puzzles.reasons import PuzzleReason
from games.puzzles.rules.attempts import solves
from games.puzzles.rules.lessons.course import LESSONS
from games.puzzles.schemas import (
    AttemptRequest,
    AttemptView,
    DailyPuzzleView,
    LessonsView,
    LessonView,
    NextPuzzleRequest,
    PuzzlesView,
    PuzzleView,
    RetryPuzzleView,
    StreakPuzzleView,
    attempt_view,
    lesson_view,
    puzzle_view,
    puzzles_view,
    streak_view,
)
from games.puzzles.services.attempts import Attempt, store_attempt
from games.puzzles.services.daily import todays_puzzle
from games.puzzles.services.dealing import deal_next, deal_retry, deal_streak
from games.puzzles.services.lessons import mark_done

puzzle_deals = Rate("puzzles", 1200, 600, PuzzleReason.MANY_PUZZLES)
puzzle_attempts = Rate("attempts", 1200, 600, PuzzleReason.MANY_PUZZLES)


class Puzzles(APIView):
    @route("get_puzzle_results", {200: PuzzlesView})
    def get(self, request: Request) -> Response:
        """The caller's puzzle rating, results by theme, streaks and what is due again."""
        return Response(puzzles_view(summary_of(player_of(request).pk)))


class Next(APIView):
    @route("next_puzzle", {200: PuzzleView}, (404, 429), body=NextPuzzleRequest)
    def post(self, request: Request) -> Response:
        """The caller's open puzzle, or a new one near their rating."""
        player = player_of(request)
        puzzle_deals.spend(player.pk)
        dealt = deal_next(player, read(request.data, NextPuzzleRequest).wanted_theme())
        return Response(puzzle_view(puzzle_with_id(dealt.puzzle), player.pk))


class Streak(APIView):
    @route("next_streak_puzzle", {200: StreakPuzzleView}, (404, 429))
    def post(self, request: Request) -> Response:
        """The puzzle that the caller's streak is waiting for, or the first of a new streak."""
        player = player_of(request)
        puzzle_deals.spend(player.pk)
        streak = deal_streak(player)
        puzzle, so_far = puzzle_with_id(streak.puzzle), streak_view(player.pk, streak.length)
        return Response(puzzle_view(puzzle, player.pk, StreakPuzzleView, streak=so_far))


class Retry(APIView):
    @route("next_puzzle_to_retry", {200: RetryPuzzleView}, (404, 429))
    def post(self, request: Request) -> Response:
        """A puzzle that the caller failed, and that is due again."""
        player = player_of(request)
        puzzle_deals.spend(player.pk)
        puzzle, left = deal_retry(player), retries_of(player.pk).due
        return Response(puzzle_view(puzzle, player.pk, RetryPuzzleView, left=left))


class Daily(PublicView):
    @route("get_daily_puzzle", {200: DailyPuzzleView}, (404,))
    def get(self, request: Request) -> Response:
        """Today's puzzle, which is the same for everyone."""
        daily, player_id = todays_puzzle(), request.user.pk
        puzzle, solved = puzzle_with_id(daily.puzzle), solved_daily(player_id, daily.day)
        view = puzzle_view(puzzle, player_id, DailyPuzzleView, date=daily.day, solved=solved)
        return Response(view)


class OnePuzzle(PublicView):
    @route("get_puzzle", {200: PuzzleView}, (404,))
    def get(self, request: Request, puzzle_id: str) -> Response:
        """One puzzle, without its solution."""
        return Response(puzzle_view(puzzle_with_id(puzzle_id), request.user.pk))


class Attempts(APIView):
    @route("attempt_puzzle", {200: AttemptView}, (404, 422, 429), body=AttemptRequest)
    def post(self, request: Request, puzzle_id: str) -> Response:
        """Replays the moves, and gives a solution. Only a first attempt at an open one is rated."""
        player, puzzle = player_of(request), puzzle_with_id(puzzle_id)
        puzzle_attempts.spend(player.pk)
        sent = read(request.data, AttemptRequest)
        if sent.player not in (None, player.pk) and sent.player not in former_guests_of(player):
            raise ForbiddenError(PuzzleReason.ANOTHERS_ATTEMPT)
        solved = solves(puzzle, [parse_move(move) for move in sent.moves])
        attempt = Attempt(puzzle, solved, sent.key, via_api=request.auth is not None)
        return Response(attempt_view(puzzle, store_attempt(player, attempt)))


class Lessons(PublicView):
    @route("list_lessons", {200: LessonsView})
    def get(self, request: Request) -> Response:
        """The lessons in order, and when the caller did each."""
        done = progress_of(request.user.pk).done
        return Response(LessonsView([lesson_view(x, done.get(x.slug)) for x in LESSONS.values()]))


class FinishedLesson(APIView):
    @route("finish_lesson", {200: LessonView}, (403, 404))
    def post(self, request: Request, slug: str) -> Response:
        """Marks a lesson done. A repeat changes nothing."""
        lesson = lesson_with_slug(slug)
        return Response(lesson_view(lesson, mark_done(player_of(request), lesson)))
