from uuid import uuid4

from django.conf import settings
from django.db import models


class PendingRebuild(models.Model):
    """Marks a player whose standings are being recomputed, so a chore can resume after a crash."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    token = models.UUIDField(default=uuid4, help_text="A later request replaces it")
    late_games = models.JSONField(default=list, help_text="The ids of those entered meanwhile")

    def __str__(self) -> str:
        return f"Rebuild of player {self.pk}"
