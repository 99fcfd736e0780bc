from typing import Any, NamedTuple

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.game import Game


class Clue(NamedTuple):
    """One line of a flag's evidence. Like the admin, it is in English.

    It names no player, since the text would outlast a change of name or a deleted account."""

    text: str
    game: str  # the id of the replay that shows it
    seq: int = 0  # the position there


class Flag(models.Model):
    """A reason for an operator to look at a ranked game. By itself it changes nothing."""

    class Cause(models.TextChoices):
        REPORT = "report"
        PACE = "pace"
        COPY = "copy"
        SCOUTING = "scouting"
        COACHED = "coached"
        FED = "fed"

    game = models.ForeignKey(Game, models.CASCADE, related_name="flags")
    cause = models.CharField(max_length=8, choices=Cause, default=Cause.REPORT)
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    note = models.CharField(max_length=500)
    evidence = models.JSONField(default=list, help_text="Clues, as secret as the game's cards")
    is_open = models.BooleanField("open", default=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "review queue"
        constraints = [models.UniqueConstraint(fields=["game", "reporter"], name="one_report_each")]

    def __str__(self) -> str:
        return f"Flag {self.pk}"

    @property
    def clues(self) -> list[Clue]:
        return [Clue(*clue) for clue in self.evidence]


class NameReport(models.Model):
    """A player's complaint about another's name. It is deleted once it has been dealt with."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=24, help_text="As it was reported")
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    note = models.CharField(max_length=500, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = "reported name"
        constraints = [
            models.UniqueConstraint(fields=["player", "reporter"], name="one_name_report_each")
        ]

    def __str__(self) -> str:
        return self.name


class Inspection(models.Model):
    """The results of an ended game's checks for cheating. While it has a `due_at`, it is queued."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    due_at = models.DateTimeField(
        null=True, default=timezone.now, help_text="When it was queued, or when a lease on it ends"
    )
    fingerprint = models.CharField(max_length=32, blank=True, db_index=True, help_text="A daily's")
    decisions = models.PositiveIntegerField(default=0, help_text="In a ladder game")
    loss = models.FloatField(default=0, help_text="The chance to win that they gave away, in all")
    # What release 0.2.0 counted. Only an account's download reads them.
    choices = models.PositiveIntegerField(default=0, help_text="In a ladder game")
    matches = models.PositiveIntegerField(default=0, help_text="Choices made as the coach would")

    class Meta:
        indexes = [
            models.Index(
                "due_at", condition=models.Q(due_at__isnull=False), name="inspection_queue"
            )
        ]

    def __str__(self) -> str:
        return f"Inspection of game {self.pk}"


class Ruling(models.Model):
    """What an operator did to a player or a result, and why.

    It outlives a deleted account, of which it keeps the name and nothing else."""

    class Action(models.TextChoices):
        BAN = "ban"
        LIFT_BAN = "lift ban"
        VOID = "void"
        RESTORE = "restore"
        RENAME = "rename"
        RESTORE_NAME = "restore name"
        UNLIST = "unlist", "Take off the puzzles’ board"
        RELIST = "relist", "Put back on the puzzles’ board"

    action = models.CharField(max_length=12, choices=Action)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="rulings"
    )
    game = models.ForeignKey(Game, models.SET_NULL, null=True, blank=True)
    reason = models.CharField(max_length=500)
    operator = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    # As they were when the ruling was made. One about a name holds that name.
    player_name = models.CharField(max_length=24, blank=True)
    game_public_id = models.CharField(max_length=20, blank=True)
    operator_name = models.CharField(max_length=24, blank=True)

    def __str__(self) -> str:
        return f"{self.action}: {self.game_public_id or self.player_name}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.pk is None:
            self.player_name = self.player_name or (self.player.username if self.player else "")
            self.game_public_id = self.game.public_id if self.game else ""
            self.operator_name = self.operator.username if self.operator else ""
        super().save(*args, **kwargs)
