"""What play has added to the puzzles and lessons. Those ship as files, and are named here by id."""

from django.conf import settings
from django.db import models
from django.utils import timezone

_ID_LENGTH = 16


class Puzzler(models.Model):
    """A player's puzzle rating, from their first rated attempt on."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    rating = models.IntegerField()
    sigma = models.FloatField()
    attempts = models.PositiveIntegerField(default=0, help_text="That were rated")
    via_api = models.BooleanField(default=False, help_text="Any of them was sent with a token")
    rated_at = models.DateTimeField(default=timezone.now, help_text="The latest of them")
    is_unlisted = models.BooleanField(default=False, help_text="An operator took it off the board")

    class Meta:
        verbose_name = "puzzle player"

    def __str__(self) -> str:
        return f"Puzzle rating of player {self.pk}"


class PuzzleRating(models.Model):
    """A puzzle's own rating, once play has moved it from the one that it ships with."""

    puzzle = models.CharField(max_length=_ID_LENGTH, primary_key=True)
    rating = models.IntegerField()
    sigma = models.FloatField()
    moved_on = models.DateField(null=True, blank=True, help_text="The latest day that it moved")
    moved_by = models.IntegerField(default=0, help_text="On that day, in all")

    class Meta:
        verbose_name = "puzzle"  # the admin lists the whole catalogue under it

    def __str__(self) -> str:
        return f"Rating of puzzle {self.pk}"


class WithdrawnPuzzle(models.Model):
    """One that an operator has stopped from being dealt. Its link still works."""

    puzzle = models.CharField(max_length=_ID_LENGTH, primary_key=True)
    note = models.CharField(max_length=200, blank=True, help_text="Only operators see this.")
    withdrawn_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Withdrawal of puzzle {self.pk}"


class OpenPuzzle(models.Model):
    """One that a player was dealt as their next, until they attempt it."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    theme = models.CharField(max_length=20, blank=True, help_text="That was asked for")
    puzzle = models.CharField(max_length=_ID_LENGTH)
    is_rated = models.BooleanField()
    dealt_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "theme"], name="one_open_a_theme")]

    def __str__(self) -> str:
        return f"Puzzle {self.puzzle}, open for player {self.player_id}"


class PuzzleResult(models.Model):
    """A player's first and latest attempts at one puzzle. Those between are only counted, so a
    player never has more rows than there are puzzles."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    puzzle = models.CharField(max_length=_ID_LENGTH)
    attempts = models.PositiveIntegerField(default=0)

    first_at = models.DateTimeField()
    first_solved = models.BooleanField()
    rating = models.IntegerField(null=True, blank=True, help_text="The player's after it, if rated")
    change = models.IntegerField(default=0)

    last_at = models.DateTimeField()
    last_solved = models.BooleanField()
    key = models.CharField(max_length=64, blank=True, help_text="The client's, for the latest")
    streak = models.PositiveIntegerField(
        null=True, blank=True, help_text="Its length after the latest, if that was part of one"
    )

    solved_at = models.DateTimeField(
        null=True, blank=True, help_text="At the first attempt, or when it came back"
    )
    due_at = models.DateTimeField(null=True, blank=True, help_text="When a failed one comes back")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "puzzle"], name="one_result_each")]
        indexes = [
            models.Index(fields=["player", "last_at"], name="latest_puzzles"),
            models.Index(fields=["puzzle"], name="results_of_a_puzzle"),
            models.Index(
                fields=["player", "due_at"],
                condition=models.Q(due_at__isnull=False),
                name="puzzles_to_retry",
            ),
        ]

    def __str__(self) -> str:
        return f"Player {self.player_id} at puzzle {self.puzzle}"

    @property
    def last_rated(self) -> bool:
        return self.attempts == 1 and self.rating is not None

    @property
    def last_change(self) -> int:
        return self.change if self.last_rated else 0


class PuzzleStreak(models.Model):
    """Puzzles solved in a row, each harder. One that is over is kept only if it was a record."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    length = models.PositiveIntegerField(default=0)
    grown_at = models.DateTimeField(default=timezone.now, help_text="When it reached that length")
    puzzle = models.CharField(max_length=_ID_LENGTH, blank=True, help_text="That it waits for")
    rating = models.IntegerField(default=0, help_text="Of the latest puzzle that it was dealt")
    is_over = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player"], condition=models.Q(is_over=False), name="one_open_streak"
            )
        ]

    def __str__(self) -> str:
        return f"Streak of {self.length} by player {self.player_id}"


class DailyPuzzle(models.Model):
    """One day's puzzle. It is stored, so a release that adds puzzles leaves it alone."""

    day = models.DateField(primary_key=True)
    puzzle = models.CharField(max_length=_ID_LENGTH)

    def __str__(self) -> str:
        return f"Puzzle of {self.day}"


class DailyPuzzleResult(models.Model):
    """A player's first attempt at a daily puzzle on its day."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    daily = models.ForeignKey(DailyPuzzle, models.CASCADE, related_name="results")
    solved = models.BooleanField()
    attempted_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "daily"], name="one_result_a_day")]

    def __str__(self) -> str:
        return f"Player {self.player_id} at the puzzle of {self.daily_id}"


class LessonDone(models.Model):
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    slug = models.CharField(max_length=40)
    done_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "lessons done"
        constraints = [models.UniqueConstraint(fields=["player", "slug"], name="lesson_done_once")]

    def __str__(self) -> str:
        return f"Lesson {self.slug}, done by player {self.player_id}"
