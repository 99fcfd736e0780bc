"""The lessons in order, and the first real game, which comes between the two parts."""

from games.engine import Rules
from games.puzzles.rules.lessons import basics, strategy
from games.puzzles.rules.lessons.lesson import Lesson

BASICS = (
    basics.FOUNDATIONS,
    basics.COLUMNS,
    basics.FACE_DOWN,
    basics.RUNS,
    basics.EMPTY_COLUMNS,
    basics.STOCK,
)
STRATEGY = (
    strategy.TWINS,
    strategy.GOING_HOME,
    strategy.KINGS,
    strategy.WAITING,
    strategy.DRAW_THREE,
    strategy.COUNTING,
)
LESSONS = {lesson.slug: lesson for lesson in (*BASICS, *STRATEGY)}

# A numbered deal that even careless play wins: python -m benchmarks.lessons.first_game
FIRST_DEAL = 3916
FIRST_RULES = Rules(draw=1)


def lesson_after(lesson: Lesson) -> Lesson | None:
    course = list(LESSONS.values())
    return next(iter(course[course.index(lesson) + 1 :]), None)
