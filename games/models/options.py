from django.db import models

from games.engine import Rules, Scoring
from games.engine.rules import RULES_VERSION


class SharedOptions(models.Model):
    """The options of all the games in a race or an event."""

    draw = models.PositiveSmallIntegerField()
    scoring = models.CharField(max_length=8)
    max_recycles = models.PositiveSmallIntegerField(null=True, blank=True)
    rules_version = models.PositiveSmallIntegerField(default=RULES_VERSION)

    class Meta:
        abstract = True

    @property
    def rules(self) -> Rules:
        return Rules(
            self.draw, Scoring(self.scoring), self.max_recycles, version=self.rules_version
        )

    @rules.setter
    def rules(self, rules: Rules) -> None:
        self.draw, self.scoring = rules.draw, rules.scoring.value
        self.max_recycles, self.rules_version = rules.max_recycles, rules.version
