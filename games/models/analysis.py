"""The coach's account of an ended game."""

from django.db import models
from django.utils import timezone

from games.models.game import Game
from games.solver.coach.judging.themes import Theme

MOST_TRIES = 3
# Raise it when chances, mistakes or accuracy change their meaning. What an earlier version stored
# is not shown, and is worked out again when it is next wanted.
ANALYSIS_VERSION = 2


class Analysis(models.Model):
    """Until it has an accuracy, the row is the game's place in the queue, unless it has failed."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    is_awaited = models.BooleanField(default=False, help_text="Someone has asked for this one")
    due_at = models.DateTimeField(
        default=timezone.now, help_text="When it was queued, or when a worker's lease on it ends"
    )
    tries = models.PositiveSmallIntegerField(default=0, help_text="That were begun")
    version = models.PositiveSmallIntegerField(default=ANALYSIS_VERSION)
    accuracy = models.FloatField(null=True, blank=True)
    ending = models.CharField(max_length=10, blank=True)
    chances = models.JSONField(default=list, help_text="Pairs of a position's seq and its chance")

    class Meta:
        verbose_name_plural = "analyses"
        indexes = [models.Index("due_at", condition=models.Q(accuracy=None), name="analysis_queue")]

    def __str__(self) -> str:
        return f"Analysis of game {self.pk}"

    @property
    def is_done(self) -> bool:
        return self.accuracy is not None

    @property
    def is_stale(self) -> bool:
        return self.version != ANALYSIS_VERSION

    @property
    def has_failed(self) -> bool:
        """Whether it has used up its tries without a result."""
        return not self.is_done and self.tries >= MOST_TRIES and self.due_at <= timezone.now()


class Mistake(models.Model):
    """A solved one outlives the analysis that named it, and then has an earlier `version`."""

    analysis = models.ForeignKey(Analysis, models.CASCADE, related_name="mistakes", db_index=False)
    seq = models.PositiveIntegerField()
    move = models.CharField(max_length=4)
    plan = models.TextField(help_text="What the coach would have played, up to the next new card")
    reason = models.JSONField(help_text="For the plan: a message id and its parameters")
    chance = models.FloatField(help_text="After the plan")
    loss = models.FloatField()
    theme = models.CharField(max_length=20, default=Theme.OTHER.value)
    cause = models.JSONField(default=list, help_text="What the move did, stored as the reason is")
    cards = models.TextField(blank=True, help_text="That the cause speaks of")
    version = models.PositiveSmallIntegerField(default=ANALYSIS_VERSION)
    is_solved = models.BooleanField(default=False, help_text="Its player got it right in practice")

    class Meta:
        ordering = ["seq"]
        constraints = [models.UniqueConstraint(fields=["analysis", "seq"], name="one_per_move")]

    def __str__(self) -> str:
        return f"Move {self.seq} of game {self.analysis_id}"
