from datetime import timedelta

from django.db import models

from games.engine.rules import RULES_VERSION
from games.models.game import DIFFICULTIES, Game

GAME_TIME = timedelta(minutes=30)


class LadderDeal(models.Model):
    """A graded deal that nobody has seen. The game that takes it deletes it."""

    draw = models.PositiveSmallIntegerField()
    rules_version = models.PositiveSmallIntegerField(default=RULES_VERSION)
    rating = models.IntegerField()
    difficulty = models.CharField(max_length=6, choices=DIFFICULTIES)
    deck = models.CharField(max_length=155)

    class Meta:
        indexes = [models.Index(fields=["rules_version", "draw", "rating"], name="ladder_deals")]

    def __str__(self) -> str:
        return f"Draw {self.draw}, rated {self.rating}"


class Stake(models.Model):
    """What a ladder game does to its player's rating, fixed as it is dealt."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    deal_rating = models.IntegerField()
    win = models.IntegerField()
    loss = models.IntegerField(help_text="Negative")
    sigma_change = models.FloatField(help_text="The same for a win and a loss")

    def __str__(self) -> str:
        return f"Stake of game {self.pk}"
