from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import Exists, OuterRef, Q
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import Player
from games.models import LessonDone, OpenPuzzle, PuzzleResult
from games.play.services.clearing import UNPLAYED_GUEST_LIFE
from games.play.signals import finding_guests_to_keep, guest_merged
from games.puzzles.services.guests import merge_puzzles


@receiver(guest_merged)
def move_the_guests_puzzles(guest: Player, account: Player, **_: Any) -> None:
    merge_puzzles(guest, account)


@receiver(finding_guests_to_keep)
def keep_guests_with_puzzles(**_: Any) -> Q:
    """An attempt or a lesson counts as a move does, and an open puzzle as an untouched deal."""
    now, theirs = timezone.now(), Q(player=OuterRef("pk"))
    since = now - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    results, lessons = PuzzleResult.objects.filter(theirs), LessonDone.objects.filter(theirs)
    untouched = OpenPuzzle.objects.filter(theirs, dealt_at__gt=now - UNPLAYED_GUEST_LIFE)
    still_visits = Q(Exists(results) | Exists(lessons), last_login__gt=since)
    played = Exists(results.filter(last_at__gt=since)) | Exists(lessons.filter(done_at__gt=since))
    return still_visits | Q(played) | Q(Exists(untouched))
