from accounts.models import Player
from games import models
from games.common.export import Section, table


def sections(player: Player) -> dict[str, Section]:
    return {
        "puzzle_rating": table(
            models.Puzzler, "player", "rating sigma attempts via_api rated_at is_unlisted"
        ),
        "puzzles": table(
            models.PuzzleResult,
            "player",
            "puzzle attempts first_at first_solved rating change "
            "last_at last_solved key streak solved_at due_at",
        ),
        "open_puzzles": table(models.OpenPuzzle, "player", "puzzle theme is_rated dealt_at"),
        "puzzle_streaks": table(
            models.PuzzleStreak, "player", "length grown_at puzzle rating is_over"
        ),
        "daily_puzzles": table(
            models.DailyPuzzleResult,
            "player",
            "solved attempted_at",
            date="daily__day",
            puzzle="daily__puzzle",
        ),
        "lessons": table(models.LessonDone, "player", "slug done_at"),
    }
