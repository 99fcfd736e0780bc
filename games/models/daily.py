from datetime import UTC, date, datetime, time, timedelta

from django.db import models
from django.utils import timezone

from games import engine
from games.engine import Rules
from games.engine.rules import RULES_VERSION
from games.solver.verdicts import Difficulty

FIRST_DAY = date(2026, 1, 1)
ATTEMPT_TIME = timedelta(minutes=60)
PEEK_COST = 15


def today() -> date:
    """The day of the current deal, which changes at midnight UTC for everyone."""
    return timezone.localdate(timezone=UTC)


def start_of(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)


class Daily(models.Model):
    """One day's deal for one draw. It is stored, so changing DAILY_SECRET leaves it alone."""

    day = models.DateField()
    draw = models.PositiveSmallIntegerField()
    rules_version = models.PositiveSmallIntegerField(default=RULES_VERSION)
    difficulty = models.CharField(max_length=6, choices=[(d.value, d.value) for d in Difficulty])
    seed = models.CharField(max_length=64)
    deck = models.CharField(max_length=155)
    salt = models.CharField(max_length=32)
    line = models.TextField()

    class Meta:
        verbose_name_plural = "dailies"
        constraints = [models.UniqueConstraint(fields=["day", "draw"], name="one_daily_a_day")]

    def __str__(self) -> str:
        return f"{self.day}, draw {self.draw}"

    @property
    def rules(self) -> Rules:
        return Rules(self.draw, version=self.rules_version)

    @property
    def cards(self) -> engine.Deck:
        return tuple(self.deck.split())

    @property
    def commitment(self) -> str:
        return engine.commitment(self.salt, self.cards)

    @property
    def secret_until(self) -> datetime:
        """When the last attempt that the day allows has run out."""
        return start_of(self.day + timedelta(days=1)) + ATTEMPT_TIME
