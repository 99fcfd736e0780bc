from datetime import datetime

from accounts.models import Player
from games.models import LessonDone
from games.puzzles.rules.lessons.lesson import Lesson


def mark_done(player: Player, lesson: Lesson) -> datetime:
    """Returns when it was first done."""
    done, _ = LessonDone.objects.get_or_create(player=player, slug=lesson.slug)
    return done.done_at
