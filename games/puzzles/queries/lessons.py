"""Which lessons a player has done."""

from datetime import datetime
from typing import NamedTuple

from games.common.errors import NotFoundError
from games.engine import Status
from games.models import Game, LessonDone
from games.puzzles.reasons import PuzzleReason
from games.puzzles.rules.lessons.course import LESSONS
from games.puzzles.rules.lessons.lesson import Lesson


class Progress(NamedTuple):
    done: dict[str, datetime]  # when, by slug

    @property
    def total(self) -> int:
        return len(LESSONS)

    @property
    def next(self) -> Lesson | None:
        """The one after the furthest that is done, since a player may skip the rules. After the
        last, any that were skipped."""
        course = list(LESSONS.values())
        start = max((n for n, each in enumerate(course) if each.slug in self.done), default=0)
        return next((x for x in course[start:] + course if x.slug not in self.done), None)


def progress_of(player_id: int | None) -> Progress:
    if player_id is None:
        return Progress({})
    rows = LessonDone.objects.filter(player=player_id, slug__in=LESSONS)
    return Progress(dict(rows.values_list("slug", "done_at")))


def has_won_a_game(player_id: int | None) -> bool:
    return (
        player_id is not None and Game.objects.filter(player=player_id, status=Status.WON).exists()
    )


def lesson_with_slug(slug: str) -> Lesson:
    if slug not in LESSONS:
        raise NotFoundError(PuzzleReason.NO_SUCH_LESSON)
    return LESSONS[slug]
