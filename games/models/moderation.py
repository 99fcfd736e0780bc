from typing import Any

from django.conf import settings
from django.db import models

from games.models.game import Game


class Flag(models.Model):
    """A reason for an operator to look at a ranked game. By itself it changes nothing."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="flags")
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    note = models.CharField(max_length=500)
    is_open = models.BooleanField("open", default=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "review queue"
        constraints = [models.UniqueConstraint(fields=["game", "reporter"], name="one_report_each")]

    def __str__(self) -> str:
        return f"Flag {self.pk}"


class Ruling(models.Model):
    """What an operator did to a player or a result, and why.

    It outlives a deleted account, of which it keeps the name and nothing else."""

    class Action(models.TextChoices):
        BAN = "ban"
        LIFT_BAN = "lift ban"
        VOID = "void"
        RESTORE = "restore"

    action = models.CharField(max_length=8, choices=Action)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="rulings"
    )
    game = models.ForeignKey(Game, models.SET_NULL, null=True, blank=True)
    reason = models.CharField(max_length=500)
    operator = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    # As they were when the ruling was made.
    player_name = models.CharField(max_length=24, blank=True)
    game_public_id = models.CharField(max_length=20, blank=True)
    operator_name = models.CharField(max_length=24, blank=True)

    def __str__(self) -> str:
        return f"{self.action}: {self.game_public_id or self.player_name}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.pk is None:
            self.player_name = self.player.username if self.player else ""
            self.game_public_id = self.game.public_id if self.game else ""
            self.operator_name = self.operator.username if self.operator else ""
        super().save(*args, **kwargs)
